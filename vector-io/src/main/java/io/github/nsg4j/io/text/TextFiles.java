package io.github.nsg4j.io.text;

import io.github.nsg4j.io.ReadOptions;
import io.github.nsg4j.io.VectorReader;
import io.github.nsg4j.io.columns.CellKind;
import io.github.nsg4j.io.file.Format;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;

/** Opens the text formats, and works out what separates the cells of a table. */
public final class TextFiles {
    private static final char SPACES = ' ';

    private TextFiles() {}

    public static VectorReader open(Path file, Format format, ReadOptions options) throws IOException {
        TextInput input = TextInput.open(file);
        try {
            if (format == Format.JSONL) {
                JsonCells records = new JsonCells(input, options);
                List<Cells> sample = records.sample();
                return new TableReader(input, new TableHead(records.fixColumns(), sample), records, '\0', options);
            }
            char separator = switch (format) {
                case CSV -> separator(input, ",;\t|", false);
                case TSV -> separator(input, "\t;,|", false);
                case TEXT -> separator(input, "\t,;|", true);
                default -> SPACES;
            };
            if (separator == SPACES) {
                return WordVectors.open(
                        file, input, format == Format.CSV || format == Format.TSV ? Format.TEXT : format, options);
            }
            CellSource rows = new CsvCells(input, input, separator);
            return new TableReader(
                    input, TableHead.find(input, rows.sample(), options.header()), rows, separator, options);
        } catch (IOException | RuntimeException e) {
            input.close();
            throw e;
        }
    }

    /** Picks the separator under which most of the head reads as numbers; the earlier candidate on a tie. */
    private static char separator(TextInput input, String candidates, boolean spacesFirst) throws IOException {
        String head = input.head();
        if (spacesFirst && WordVectors.isVocabulary(input, candidates)) {
            return SPACES;
        }
        char best = candidates.charAt(0);
        long bestScore = 0;
        for (int i = 0; i < candidates.length(); i++) {
            char candidate = candidates.charAt(i);
            long score = (i == 0 && !spacesFirst) || head.indexOf(candidate) >= 0 ? score(input, head, candidate) : 0;
            if (score > bestScore) {
                best = candidate;
                bestScore = score;
            }
        }
        // Spaces also find the numbers in labels and titles, so a narrow lead for them means nothing.
        long spaces = score(input, head, SPACES);
        return (splitsRows(bestScore)
                        ? spaces > 2 * bestScore || (spacesFirst && spaces == bestScore)
                        : spaces > bestScore)
                ? SPACES
                : best;
    }

    private static boolean splitsRows(long score) {
        return score % 2 == 1;
    }

    /** Returns twice the digits that lie in cells of numbers, plus one if the separator splits such rows at all. */
    private static long score(TextInput input, String head, char separator) {
        Reader text = new StringReader(head);
        long digits = 0;
        boolean splits = false;
        try {
            CellSource rows = separator == SPACES ? new SpacedCells(input, text) : new CsvCells(input, text, separator);
            for (Cells row = rows.next(); row != null && row.line() <= CellSource.SAMPLE_ROWS; row = rows.next()) {
                for (String cell : row.texts()) {
                    if (readsAsNumbers(cell, separator)) {
                        digits += cell.chars().filter(Character::isDigit).count();
                        splits |= row.size() > 1;
                    }
                }
            }
        } catch (IOException e) {
            // Quotes that fail under this separator, or that the head cuts, end its score. The real pass reports them.
            return 2 * digits;
        }
        return 2 * digits + (splits ? 1 : 0);
    }

    /** A cell that still holds a likelier separator than the one tried does not count. */
    private static boolean readsAsNumbers(String cell, char separator) {
        CellKind kind = CellKind.of(cell);
        if (separator == SPACES) {
            return kind == CellKind.NUMBER && !cell.endsWith(",");
        }
        return kind == CellKind.NUMBER
                || (kind == CellKind.LIST
                        && (cell.startsWith("[") || separator != ',' || !(cell.contains(";") || cell.contains("\t"))));
    }
}
