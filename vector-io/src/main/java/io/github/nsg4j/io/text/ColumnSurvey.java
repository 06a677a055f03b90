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
    static Column of(int position, String name, List<Cells> rows) {
        List<String> cells = rows.stream().map(row -> row.text(position)).toList();
        int[] votes = new int[CellKind.values().length];
        List<CellKind> kinds = List.of(CellKind.values());
        for (String cell : cells) {
            votes[kinds.indexOf(CellKind.of(cell))]++;
        }
        CellKind kind = CellKind.EMPTY;
        int most = 0;
        for (int i = 0; i < votes.length; i++) {
            if (kinds.get(i) != CellKind.EMPTY && votes[i] > most) {
                most = votes[i];
                kind = kinds.get(i);
            }
        }
        return new Column(position, name, kind, kind == CellKind.NUMBER ? values(cells) : Values.FRACTIONS);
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
