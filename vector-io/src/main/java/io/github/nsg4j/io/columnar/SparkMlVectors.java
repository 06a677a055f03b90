package io.github.nsg4j.io.columnar;

import io.github.nsg4j.io.columns.CellKind;
import io.github.nsg4j.io.columns.Column;
import io.github.nsg4j.io.matrix.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Spark ML's vectors: a struct whose {@code type} is 1 for dense {@code values}, or 0 for those at {@code indices}. */
final class SparkMlVectors implements TypedTable.Values {
    private static final List<String> FIELDS = List.of("type", "size", "indices", "values");

    private final TypedTable.Values type;
    private final TypedTable.Values size;
    private final TypedTable.Values indices;
    private final TypedTable.Values values;

    private SparkMlVectors(TypedTable table, int first) throws IOException {
        type = table.values(table.columns().get(first));
        size = table.values(table.columns().get(first + 1));
        indices = table.values(table.columns().get(first + 2));
        values = table.values(table.columns().get(first + 3));
    }

    /** Returns the table's columns, with each such struct as one column of lists. */
    static List<Column> joined(TypedTable table) {
        List<Column> columns = new ArrayList<>();
        for (int at = 0; at < table.columns().size(); at += startsAt(table, at) ? FIELDS.size() : 1) {
            Column column = table.columns().get(at);
            columns.add(
                    startsAt(table, at)
                            ? new Column(at, "", column.group(), CellKind.LIST, Column.Values.FRACTIONS)
                            : column);
        }
        return columns;
    }

    /** Starts reading one of the {@link #joined} columns. */
    static TypedTable.Values values(TypedTable table, Column column) throws IOException {
        return startsAt(table, column.position()) ? new SparkMlVectors(table, column.position()) : table.values(column);
    }

    private static boolean startsAt(TypedTable table, int first) {
        List<Column> columns = table.columns();
        String group = columns.get(first).group();
        return !group.isEmpty()
                && first + FIELDS.size() <= columns.size()
                && IntStream.range(0, FIELDS.size())
                        .allMatch(i -> columns.get(first + i).path().equals(Column.path(group, FIELDS.get(i))));
    }

    private boolean isSparse() {
        return type.value() instanceof Long code && code == 0;
    }

    @Override
    public int length() {
        if (!isSparse()) {
            return values.length();
        }
        return size.value() instanceof Long length ? Math.toIntExact(length) : 0;
    }

    @Override
    public boolean copyList(float[] out) {
        if (!isSparse()) {
            return values.copyList(out);
        }
        if (!(indices.value() instanceof List<?> places && values.value() instanceof List<?> numbers)
                || places.size() != numbers.size()) {
            return false;
        }
        int length = length();
        Arrays.fill(out, 0, length, 0);
        for (int i = 0; i < places.size(); i++) {
            if (!(places.get(i) instanceof Long place && numbers.get(i) instanceof Number number)) {
                return false;
            }
            out[(int) Objects.checkIndex(place, length)] = number.floatValue();
        }
        return true;
    }

    @Override
    public @Nullable Object value() {
        if (!isSparse()) {
            return values.value();
        }
        float[] dense = new float[Objects.checkIndex(length(), Shape.MAX_DIMENSION + 1)];
        return copyList(dense)
                ? IntStream.range(0, dense.length).mapToObj(i -> dense[i]).toList()
                : null;
    }
}
