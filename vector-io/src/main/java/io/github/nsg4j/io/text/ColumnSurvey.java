package io.github.nsg4j.io.text;

import io.github.nsg4j.io.columns.CellKind;
import io.github.nsg4j.io.columns.Column;
import io.github.nsg4j.io.columns.Column.Values;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;

/** Works out what a text column holds from its first cells. */
final class ColumnSurvey {
    private ColumnSurvey() {}

    /** Looks at a column of sampled rows. Most of its cells decide, so that one bad cell is reported as such. */
    static Column of(Column named, List<Cells> rows) {
        int at = named.position();
        boolean mayBeEncoded = Column.namesVector(named.name());
        List<CellKind> kinds = rows.stream()
                .map(row -> mayBeEncoded && holdsVector(row.chars(), row.start(at), row.end(at))
                        ? CellKind.LIST
                        : CellKind.of(row.text(at)))
                .filter(kind -> kind != CellKind.EMPTY)
                .sorted()
                .toList();
        CellKind kind = kinds.isEmpty() ? CellKind.EMPTY : TableHead.commonest(kinds);
        Values values = kind == CellKind.NUMBER
                ? values(rows.stream().map(row -> row.text(at)).toList())
                : Values.FRACTIONS;
        return new Column(at, named.group(), named.name(), kind, values);
    }

    /** For a cell under a vector's name. Elsewhere base64 is more likely a hash or an id. */
    static boolean holdsVector(char[] text, int start, int end) {
        return Base64Floats.matches(text, start, end)
                || CellKind.of(new String(text, start, end - start)) == CellKind.LIST;
    }

    private static Values values(List<String> cells) {
        double[] numbers = cells.stream()
                .mapToDouble(NumberParser::peek)
                .filter(Double::isFinite)
                .toArray();
        if (numbers.length == 0
                || Arrays.stream(numbers)
                        .anyMatch(number -> number != Math.rint(number) || Math.abs(number) > 0x1p64)) {
            return Values.FRACTIONS;
        }
        if (IntStream.range(0, numbers.length).allMatch(i -> numbers[i] - numbers[0] == i)) {
            return numbers[0] == 0 ? Values.ROW_NUMBERS : Values.COUNTING;
        }
        if (IntStream.range(1, numbers.length).allMatch(i -> numbers[i] > numbers[i - 1])) {
            return Values.ASCENDING;
        }
        // By their text, since long ids can share a double.
        int distinct = new HashSet<>(cells).size();
        return distinct == 1 ? Values.CONSTANT : distinct == cells.size() ? Values.DISTINCT : Values.WHOLE;
    }
}
