package io.github.nsg4j.io.text;

import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.columns.CellKind;
import io.github.nsg4j.io.columns.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What stands above a table's data: titles and comments, which are skipped, and a header.
 *
 * @param columns with nothing but their names, which are empty when there is no header
 * @param rows the sampled rows that are data
 */
record TableHead(List<Column> columns, List<Cells> rows) {
    /** From this many on, columns called 0, 1, 2... are not taken for a row of data. */
    private static final int MANY_COLUMNS = 16;

    static TableHead find(TextInput input, List<Cells> sample, @Nullable Boolean header) throws BadInputException {
        List<Cells> numeric = sample.stream().filter(row -> row.numeric() > 0).toList();
        if (numeric.isEmpty()) {
            throw sample.size() < 2
                    ? BadInputException.noRows(input.name())
                    : new BadInputException(
                            input.place(sample.getLast().line()), "found no numbers in this line or above it");
        }
        int width = commonest(numeric.stream().map(Cells::width).toList());
        int size = commonest(numeric.stream().map(Cells::size).toList());
        List<String> names = List.of();
        int firstData = 0;
        for (int i = 0; i < sample.size(); i++) {
            Cells row = sample.get(i);
            List<String> cells = names(row);
            boolean wide = cells.size() >= width && cells.size() <= size;
            boolean noNumbers = row.numeric() == 0;
            boolean known = !cells.isEmpty() && Column.namesIds(cells.getFirst());
            if (!names.isEmpty()) {
                // Only plain column names can show that the line above them was a title.
                if (!noNumbers || !wide || cells.stream().noneMatch(Column::isKnownName)) {
                    break;
                }
                names = cells;
            } else if (header != null
                    ? header && wide
                    : noNumbers ? wide || (known && cells.size() > 1) : wide && isNumbered(input, sample, i)) {
                names = cells;
            } else if (!noNumbers) {
                // Text such as "Exported,2024" is a title only if a header follows it.
                if (cells.size() >= width || CellKind.of(row.text(0)) != CellKind.TEXT) {
                    break;
                }
                if (!isComment(row)) {
                    continue;
                }
            } else if (firstData < i) {
                continue;
            }
            firstData = i + 1;
        }
        List<Cells> rows = sample.subList(firstData, sample.size()).stream()
                .filter(row -> !isComment(row))
                .toList();
        if (rows.isEmpty()) {
            throw BadInputException.noRows(input.name());
        }
        return named(padded(names, names.isEmpty() ? rows.getFirst().width() : 0, width), rows);
    }

    static TableHead named(List<String> names, List<Cells> rows) {
        return new TableHead(
                IntStream.range(0, names.size())
                        .mapToObj(i -> Column.unseen(i, "", names.get(i)))
                        .toList(),
                rows);
    }

    /** Tells a comment from a row whose label starts with #. */
    static boolean isComment(Cells row) {
        return row.end(0) > row.start(0)
                && row.chars()[row.start(0)] == '#'
                && CellKind.of(row.text(0)) == CellKind.TEXT
                && (row.numeric() == 0 || (row.text(0).startsWith("# ") && 2 * row.numeric() < row.width()));
    }

    /** Returns the commonest value, the first of them on a tie. */
    static <T> T commonest(List<T> values) {
        return Collections.max(
                new LinkedHashSet<>(values), Comparator.comparingInt(value -> Collections.frequency(values, value)));
    }

    private static List<String> names(Cells row) {
        // numpy.savetxt writes "# " before its header.
        return row.texts().stream()
                .map(name -> name.replaceFirst("^#\\s*(?=\\S)", "")
                        .replace('\u00A0', ' ')
                        .strip())
                .toList();
    }

    private static List<String> padded(List<String> header, int firstWidth, int width) {
        List<String> names = new ArrayList<>(header);
        // pandas and R leave the index column's name empty; this is what pandas calls it on reading.
        for (int i = 0; i < names.size() && names.get(i).isEmpty(); i++) {
            names.set(i, "Unnamed: " + i);
        }
        while (names.size() < Math.max(width, firstWidth)) {
            names.add("");
        }
        return names;
    }

    /** Decides whether a row with numbers in it is a header such as pandas' {@code id,0,1,2}. */
    private static boolean isNumbered(TextInput input, List<Cells> sample, int index) throws BadInputException {
        List<String> cells = names(sample.get(index));
        int[] numbered = IntStream.range(0, cells.size())
                .filter(i -> CellKind.of(cells.get(i)).isNumeric())
                .toArray();
        int base = numbered.length > 0 && cells.get(numbered[0]).equals("1") ? 1 : 0;
        if (numbered.length < 2
                || index + 1 == sample.size()
                || !IntStream.range(0, numbered.length)
                        .allMatch(i -> cells.get(numbered[i]).equals(String.valueOf(base + i)))) {
            return false;
        }
        List<Cells> below = sample.subList(index + 1, sample.size());
        if (IntStream.range(0, cells.size())
                .anyMatch(i -> Column.namesIds(cells.get(i))
                        || (cells.get(i).isEmpty() && !below.getFirst().text(i).isEmpty()))) {
            return true;
        }
        // A writer that gives every other number a decimal mark would have given these one too.
        boolean marked = below.stream()
                .allMatch(row -> Arrays.stream(numbered)
                        .allMatch(i -> row.text(i).chars().anyMatch(c -> c == '.' || c == ',' || c == 'e')));
        boolean countsOn = below.getFirst().text(numbered[0]).equals(String.valueOf(base + numbered.length));
        if (numbered.length >= MANY_COLUMNS && !countsOn) {
            return true;
        }
        if (base == 1 || countsOn) {
            return false;
        }
        if (marked && numbered.length > 2 && below.size() > 2) {
            return true;
        }
        throw new BadInputException(
                input.place(sample.get(index).line()),
                "0, 1, ... could be column names or a vector; give --header yes or --header no");
    }
}
