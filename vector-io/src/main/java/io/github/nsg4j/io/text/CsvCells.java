package io.github.nsg4j.io.text;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.columns.CellKind;
import java.io.IOException;
import java.io.Reader;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows of delimited text. Spreadsheets quote a cell that holds a separator or a line end, and FastCSV undoes that.
 * Database dumps never quote, so a quote there is a character like any other, and must not join rows.
 */
final class CsvCells extends AbstractBaseCsvCallbackHandler<Cells> implements CellSource {
    private static final String BAD_QUOTE =
            "a quoted cell is not closed properly; write a quote inside a quoted cell twice";

    private final TextInput input;
    private final Lines lines;
    private final char separator;
    /** Dumps use tabs or bars. With the other separators a stray quote is a mistake. */
    private final boolean mayBeDump;

    private final CsvReader.CsvReaderBuilder quoting;
    private final Cells cells = new Cells();
    private long firstLine;
    private int lastSize;
    private boolean insideBrackets;

    /** Splits {@code text}, which is the input itself or its head. */
    CsvCells(TextInput input, Reader text, char separator) {
        this.input = input;
        this.separator = separator;
        lines = new Lines(text, input.name());
        mayBeDump = separator == '\t' || separator == '|';
        quoting = CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                // This takes a slower parser, so only files that show the need get it.
                .trimWhitespacesAroundQuotes(input.head().contains(separator + " \""));
    }

    @Override
    public @Nullable Cells next() throws IOException {
        try {
            for (String line = lines.next(); line != null; line = lines.next()) {
                firstLine = lines.number();
                if (line.indexOf('"') < 0) {
                    splitPlainly(line);
                } else if (!splitQuoted(line)) {
                    splitUnbalanced(line);
                }
                if (cells.width() > 0) {
                    lastSize = cells.size();
                    return cells;
                }
            }
            return null;
        } catch (Cells.TooLongException e) {
            throw new BadInputException(input.place(firstLine), Cells.TOO_LONG + ", or a quote is not closed", e);
        }
    }

    private Cells splitPlainly(String line) {
        handleBegin(firstLine);
        char[] text = line.toCharArray();
        int start = 0;
        for (int end = 0; end <= text.length; end++) {
            if (end == text.length || text[end] == separator) {
                handleField(cells.size(), text, start, end - start, false);
                start = end + 1;
            }
        }
        return cells;
    }

    /** Splits the first row of the text; false if its quotes are wrong. */
    private boolean splitQuoted(String text) {
        try {
            return quoting.build(this, text).iterator().hasNext();
        } catch (CsvParseException e) {
            if (e.getCause() instanceof Cells.TooLongException tooLong) {
                throw tooLong;
            }
            return false;
        }
    }

    /** Splits a line whose quotes do not pair up: either a cell goes on in the next line, or they are plain text. */
    private void splitUnbalanced(String line) throws IOException {
        boolean opens = hasOddQuotes(line);
        if (!opens || isWholeRow(line)) {
            if (!mayBeDump) {
                throw new BadInputException(input.place(firstLine), BAD_QUOTE);
            }
            splitPlainly(line);
            return;
        }
        StringBuilder row = new StringBuilder(line);
        for (String more = lines.next(); more != null; more = hasOddQuotes(more) ? null : lines.next()) {
            if (row.append('\n').append(more).length() > Cells.MAX_CHARS) {
                throw new Cells.TooLongException();
            }
        }
        // Every line end must lie in a cell, or the row ended early and the rest would be lost.
        if (!splitQuoted(row.toString()) || count(String.join("", cells.texts()), '\n') != count(row, '\n')) {
            throw new BadInputException(input.place(firstLine), BAD_QUOTE);
        }
    }

    /** Whether this line and the next are rows by themselves: as many cells in each, and numbers in the same one. */
    private boolean isWholeRow(String line) throws IOException {
        Cells row = splitPlainly(line).copy();
        String following = lines.peek();
        if (following == null) {
            return true;
        }
        Cells next = splitPlainly(following);
        // A list that wraps has commas in every line, so there the row above must agree too.
        return row.size() > 1
                && row.size() == next.size()
                && (mayBeDump || row.size() == lastSize)
                && IntStream.range(0, row.size())
                        .anyMatch(i -> CellKind.of(row.text(i)).isNumeric()
                                && CellKind.of(next.text(i)).isNumeric());
    }

    private static boolean hasOddQuotes(String line) {
        return count(line, '"') % 2 == 1;
    }

    private static long count(CharSequence text, char wanted) {
        return text.chars().filter(c -> c == wanted).count();
    }

    @Override
    protected void handleBegin(long lineInText) {
        cells.clear(firstLine);
        insideBrackets = false;
    }

    @Override
    protected void handleField(int index, char[] text, int offset, int length, boolean quoted) {
        int start = offset;
        int end = offset + length;
        int cell = cells.size();
        int at = cells.length();
        if (insideBrackets) {
            // An unquoted [1, 2] was split at the separators inside it.
            at = cells.start(--cell);
            cells.append(separator);
        } else if (!quoted) {
            start = NumberParser.skipBlanks(text, start, end);
        }
        if (!quoted) {
            end = NumberParser.trimBlanks(text, start, end);
            boolean opens = end - start > 1
                    && text[start] == '['
                    && separator != '\t'
                    && CellKind.of(new String(text, start + 1, end - start - 1)) == CellKind.NUMBER;
            insideBrackets = (insideBrackets || opens) && (start == end || text[end - 1] != ']');
        }
        cells.append(text, start, end - start);
        cells.set(cell, at, cells.length());
    }

    @Override
    protected Cells buildRecord() {
        return cells;
    }
}
