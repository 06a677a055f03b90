package io.github.nsg4j.io.columnar;

import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.schema.ColumnSchema;
import io.github.nsg4j.io.columns.CellKind;
import io.github.nsg4j.io.columns.Column;
import io.github.nsg4j.io.matrix.NumberType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One Parquet column, read in batches and stepped through a row at a time. */
final class ParquetColumn implements AutoCloseable {
    private final ColumnReader batches;
    private final ColumnSchema schema;
    private final boolean unsigned;
    private int row = -1;
    private int rows;

    ParquetColumn(ColumnReader batches) {
        this.batches = batches;
        schema = batches.getColumnSchema();
        unsigned = schema.logicalType() instanceof LogicalType.IntType type && !type.isSigned();
    }

    /** Describes a top-level field in the terms that columns are chosen by. */
    static Column describe(ColumnSchema schema, List<ColumnSchema> all) {
        // A map, or a list of pairs, has more leaves than one, and none of them is the vector.
        String field = schema.fieldPath().topLevelName();
        boolean alone = all.stream()
                        .filter(other -> other.fieldPath().topLevelName().equals(field))
                        .count()
                == 1;
        LogicalType logical = schema.logicalType();
        PhysicalType type = schema.type();
        int depth = schema.fieldPath().elements().size();
        boolean whole = (type == PhysicalType.INT32 || type == PhysicalType.INT64)
                && (logical == null || logical instanceof LogicalType.IntType);
        boolean number = whole
                || type == PhysicalType.FLOAT
                || type == PhysicalType.DOUBLE
                || logical instanceof LogicalType.Float16Type;
        boolean text = logical instanceof LogicalType.StringType
                || logical instanceof LogicalType.UuidType
                || logical instanceof LogicalType.EnumType;
        CellKind kind = CellKind.OTHER;
        if (number && schema.maxRepetitionLevel() == 1 && depth <= 3 && alone) {
            kind = CellKind.LIST;
        } else if (schema.maxRepetitionLevel() == 0 && depth == 1) {
            kind = number ? CellKind.NUMBER : text ? CellKind.TEXT : CellKind.OTHER;
        }
        return new Column(
                schema.columnIndex(),
                schema.fieldPath().topLevelName(),
                kind,
                whole ? Column.Values.WHOLE : Column.Values.FRACTIONS);
    }

    boolean next() {
        row++;
        while (row >= rows) {
            if (!batches.nextBatch()) {
                return false;
            }
            row = 0;
            rows = batches.getRecordCount();
        }
        return true;
    }

    /** Returns the length of this row's list, 0 when it is null. */
    int length() {
        int[] offsets = batches.getLayerOffsets(0);
        return offsets[row + 1] - offsets[row];
    }

    /** Copies this row's list; false if an element is null. */
    boolean copyList(float[] out) {
        int start = batches.getLayerOffsets(0)[row];
        int count = length();
        if (batches.getLeafValidity().hasNulls() && batches.getLeafValidity().nextNull(start, start + count) >= 0) {
            return false;
        }
        switch (schema.type()) {
            case FLOAT -> System.arraycopy(batches.getFloats(), start, out, 0, count);
            case DOUBLE -> {
                double[] values = batches.getDoubles();
                for (int i = 0; i < count; i++) {
                    out[i] = (float) values[start + i];
                }
            }
            case INT32 -> {
                int[] values = batches.getInts();
                for (int i = 0; i < count; i++) {
                    out[i] = (float) widened(values[start + i]);
                }
            }
            case INT64 -> {
                long[] values = batches.getLongs();
                for (int i = 0; i < count; i++) {
                    out[i] = unsigned ? NumberType.unsigned(values[start + i]) : (float) values[start + i];
                }
            }
            default -> NumberType.FLOAT16.decode(bytes(start, count).order(ByteOrder.LITTLE_ENDIAN), out, count);
        }
        return true;
    }

    /** Returns this row's integer or string, or null. */
    @Nullable
    String text() {
        if (batches.getLeafValidity().isNull(row)) {
            return null;
        }
        return switch (schema.type()) {
            case INT32 -> Long.toString(widened(batches.getInts()[row]));
            case INT64 ->
                unsigned ? Long.toUnsignedString(batches.getLongs()[row]) : Long.toString(batches.getLongs()[row]);
            default -> {
                ByteBuffer bytes = bytes(row, 1);
                yield schema.logicalType() instanceof LogicalType.UuidType
                        ? new UUID(bytes.getLong(), bytes.getLong()).toString()
                        : StandardCharsets.UTF_8.decode(bytes).toString();
            }
        };
    }

    private long widened(int value) {
        return unsigned ? Integer.toUnsignedLong(value) : value;
    }

    private ByteBuffer bytes(int first, int count) {
        int[] offsets = batches.getBinaryOffsets();
        return ByteBuffer.wrap(batches.getBinaryValues(), offsets[first], offsets[first + count] - offsets[first]);
    }

    @Override
    public void close() {
        batches.close();
    }
}
