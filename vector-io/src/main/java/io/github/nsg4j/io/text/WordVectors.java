package io.github.nsg4j.io.text;

import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.ReadOptions;
import io.github.nsg4j.io.VectorReader;
import io.github.nsg4j.io.columns.CellKind;
import io.github.nsg4j.io.columns.Column;
import io.github.nsg4j.io.file.Format;
import io.github.nsg4j.io.matrix.Shape;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * GloVe and word2vec text: a word and its values on each line, for word2vec under a line with their count and
 * dimension. A word may hold spaces, so the values are counted from the end of the line.
 */
final class WordVectors implements CellSource {
    private final TextInput input;
    private final CellSource lines;
    private final int dimension;
    private final long claimedRows;
    private long rows;

    private WordVectors(TextInput input, CellSource lines, int dimension, long claimedRows) {
        this.input = input;
        this.lines = lines;
        this.dimension = dimension;
        this.claimedRows = claimedRows;
    }

    /** Opens text separated by spaces: word vectors if lines start with words, else a plain table. */
    static VectorReader open(Path file, TextInput input, Format format, ReadOptions options) throws IOException {
        CellSource lines = new SpacedCells(input, input);
        List<Cells> sample = lines.sample();
        int titles = 0;
        while (titles < sample.size() && isTitle(sample.get(titles))) {
            Cells title = sample.get(titles++);
            if (title.size() > 1 && title.text(0).equals("#")) {
                title.joinFirst(2);
            }
        }
        List<Cells> data = sample.subList(titles, sample.size());
        boolean counted = !data.isEmpty() && isCountLine(data, format);
        List<Cells> rows = counted ? data.subList(1, data.size()) : data;
        List<Integer> afterWords = rows.stream()
                .map(row -> {
                    int values = trailingNumbers(row);
                    return values < row.size() ? values : format != Format.TEXT || counted ? values - 1 : 0;
                })
                .filter(values -> values > 0)
                .toList();
        // One line that starts with text is a header or a slip, not a vocabulary.
        if (afterWords.isEmpty() || (!counted && 10 * afterWords.size() < rows.size())) {
            if (counted) {
                throw BadInputException.noRows(input.name());
            }
            return new TableReader(input, TableHead.find(input, sample, options.header()), lines, ' ', options);
        }
        int values = TableHead.commonest(afterWords);
        int dimension = Shape.checkedDimension(input.name(), wordsEndInNumbers(rows, values) ? values - 1 : values);
        long claimedRows = counted ? claimedRows(file, input, data.getFirst(), dimension) : -1;
        List<String> names = new ArrayList<>(Collections.nCopies(dimension + 1, ""));
        names.set(0, "word");
        boolean header = options.header() != null ? options.header() && titles == 0 : isNumberedHeader(rows.getFirst());
        CellSource words =
                new WordVectors(input, lines.after(rows.subList(header ? 1 : 0, rows.size())), dimension, claimedRows);
        return new TableReader(input, TableHead.named(names, words.sample()), words, ' ', options);
    }

    /**
     * Whether the file starts with words and their values, where these separators occur only in some of the words, as
     * "," and "1,000" do in GloVe. A table has its separator in every row.
     */
    static boolean isVocabulary(TextInput input, String separators) throws IOException {
        if (input.head().indexOf('\t') >= 0) {
            return false;
        }
        List<Cells> lines = new SpacedCells(input, new StringReader(input.head()))
                .sample().stream().filter(line -> !isTitle(line)).toList();
        List<Integer> plain = lines.stream()
                .filter(line -> !holdsAny(line.texts(), separators))
                .map(line -> Math.min(trailingNumbers(line), line.size() - 1))
                .filter(values -> values > 0)
                .toList();
        if (plain.isEmpty() || plain.size() == lines.size()) {
            return false;
        }
        int values = TableHead.commonest(plain);
        // A title such as "Run 7" above a table also looks like a word and a value.
        return (plain.size() > 1 || values > 1)
                && lines.stream()
                        .filter(line -> holdsAny(line.texts(), separators))
                        .allMatch(line -> line.size() > values
                                && trailingNumbers(line) >= values
                                && !holdsAny(line.texts().subList(line.size() - values, line.size()), separators));
    }

    private static boolean holdsAny(List<String> cells, String characters) {
        return cells.stream().flatMapToInt(String::chars).anyMatch(c -> characters.indexOf(c) >= 0);
    }

    /** Recognises words such as "item 1" and "item 2", which would repeat without their number. */
    private static boolean wordsEndInNumbers(List<Cells> rows, int values) {
        List<List<String>> words = rows.stream()
                .filter(row -> values > 1 && row.size() > values && !couldBeValue(row, row.size() - values))
                .map(row -> row.texts().subList(0, row.size() - values))
                .toList();
        return 2 * words.size() > rows.size() && 2 * new HashSet<>(words).size() <= words.size();
    }

    private static boolean isTitle(Cells line) {
        List<String> cells = line.texts();
        if (cells.getFirst().startsWith("#") && trailingNumbers(line) < cells.size() - 1) {
            return true;
        }
        return 2 * line.numeric() < cells.size()
                && (trailingNumbers(line) == 0 || cells.getLast().matches("\\d{4}"));
    }

    private static boolean isNumberedHeader(Cells line) {
        return line.size() > 2
                && Column.namesIds(line.text(0))
                && IntStream.range(1, line.size()).allMatch(i -> line.text(i).equals(String.valueOf(i - 1)));
    }

    private static boolean isCountLine(List<Cells> lines, Format format) {
        Cells first = lines.getFirst();
        if (format == Format.GLOVE
                || first.size() != 2
                || !first.text(0).matches("\\d{1,18}")
                || !first.text(1).matches("\\d{1,18}")) {
            return false;
        }
        return format == Format.WORD2VEC
                || (lines.size() > 1 && (lines.get(1).size() > 2 || trailingNumbers(lines.get(1)) == 1));
    }

    private static long claimedRows(Path file, TextInput input, Cells header, int dimension) throws IOException {
        String place = input.place(header.line());
        long claimed = Long.parseLong(header.text(0));
        if (Long.parseLong(header.text(1)) != dimension) {
            throw new BadInputException(
                    place,
                    "the header claims dimension " + header.text(1) + ", but the lines hold a word and " + dimension
                            + " values");
        }
        // A value takes at least a digit and a space.
        if (Files.isRegularFile(file) && !Format.isGzipped(file) && claimed > Files.size(file) / (2L * dimension)) {
            throw new BadInputException(
                    place, "the header claims " + claimed + " rows, more than " + Files.size(file) + " bytes can hold");
        }
        return claimed;
    }

    private static int trailingNumbers(Cells line) {
        int first = line.size();
        while (first > 0 && CellKind.of(line.text(first - 1)) == CellKind.NUMBER) {
            first--;
        }
        return line.size() - first;
    }

    @Override
    public @Nullable Cells next() throws IOException {
        Cells line = lines.next();
        while (line != null && line.size() != dimension + 1 && line.text(0).equals("#") && isTitle(line)) {
            line = lines.next();
        }
        if (line == null) {
            if (claimedRows >= 0 && rows != claimedRows) {
                throw new BadInputException(
                        input.name(), "the header claims " + claimedRows + " rows, but the file holds " + rows);
            }
            return null;
        }
        rows++;
        int wordParts = line.size() - dimension;
        if (wordParts < 1 || (wordParts > 1 && couldBeValue(line, wordParts - 1))) {
            throw new BadInputException(
                    input.place(line.line()),
                    (wordParts < 1 ? line.size() - 1 : trailingNumbers(line))
                            + " values follow the word, but other lines have " + dimension);
        }
        if (wordParts > 1) {
            line.joinFirst(wordParts);
        }
        return line;
    }

    /** The number that ends "route 66" or "web 2.0" is part of the word only if the values are spelt more finely. */
    private static boolean couldBeValue(Cells line, int cell) {
        if (Double.isNaN(NumberParser.peek(line.text(cell))) || CellKind.of(line.text(cell)) != CellKind.NUMBER) {
            return false;
        }
        int decimals = decimals(line.text(cell));
        return decimals > 1
                || IntStream.range(cell + 1, line.size()).allMatch(i -> decimals(line.text(i)) < decimals + 2);
    }

    /** Counts the characters after the decimal mark; -1 without one. */
    private static int decimals(String number) {
        int mark = Math.max(number.indexOf('.'), number.indexOf(','));
        return mark < 0 ? -1 : number.length() - mark - 1;
    }
}
