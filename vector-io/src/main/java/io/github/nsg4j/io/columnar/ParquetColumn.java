package io.github.nsg4j.io.columnar;

import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.reader.BinaryValues;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.schema.ColumnSchema;
import io.github.nsg4j.io.columns.CellKind;
import io.github.nsg4j.io.columns.Column;
import io.github.nsg4j.io.matrix.NumberType;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One Parquet column, read in batches and stepped through a row at a time. */
final class ParquetColumn implements TypedTable.Values, AutoCloseable {
    /** The Julian day of 1970-01-01, for the 96-bit timestamps that Spark writes. */
    private static final int EPOCH_DAY = 2_440_588;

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

    /** Describes a leaf in the terms that columns are chosen by. */
    static Column describe(ColumnSchema schema, int position, String group, String name) {
        LogicalType logical = schema.logicalType();
        PhysicalType type = schema.type();
        boolean whole = (type == PhysicalType.INT32 || type == PhysicalType.INT64)
                && (logical == null || logical instanceof LogicalType.IntType);
        boolean number = whole
                || type == PhysicalType.FLOAT
                || type == PhysicalType.DOUBLE
                || logical instanceof LogicalType.Float16Type;
        CellKind single = number ? CellKind.NUMBER : isText(logical) ? CellKind.TEXT : CellKind.OTHER;
        CellKind kind = schema.maxRepetitionLevel() == 0 ? single : number ? CellKind.LIST : CellKind.OTHER;
        return new Column(position, group, name, kind, whole ? Column.Values.WHOLE : Column.Values.FRACTIONS);
    }

    private static boolean isText(@Nullable LogicalType type) {
        return type instanceof LogicalType.StringType
                || type instanceof LogicalType.UuidType
                || type instanceof LogicalType.EnumType
                || type instanceof LogicalType.JsonType;
    }

    static boolean isReadable(ColumnSchema schema) {
        return switch (schema.logicalType()) {
            case null -> schema.type() != PhysicalType.BYTE_ARRAY && schema.type() != PhysicalType.FIXED_LEN_BYTE_ARRAY;
            case LogicalType.IntType _,
                    LogicalType.Float16Type _,
                    LogicalType.DecimalType _,
                    LogicalType.DateType _,
                    LogicalType.TimestampType _,
                    LogicalType.NullType _ -> true;
            default -> isText(schema.logicalType());
        };
    }

    boolean next() throws IOException {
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

    /** Structs add layers above the list's own, and no rows. */
    private int[] offsets() {
        return batches.getLayerOffsets(batches.getLayerCount() - 1);
    }

    @Override
    public int length() {
        int[] offsets = offsets();
        return offsets[row + 1] - offsets[row];
    }

    @Override
    public boolean holdsBytes() {
        return schema.logicalType() instanceof LogicalType.IntType type && type.bitWidth() == Byte.SIZE;
    }

    @Override
    public boolean copyList(float[] out) {
        int start = offsets()[row];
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
            default -> {
                for (int i = 0; i < count; i++) {
                    out[i] = halfFloat(bytes(start + i));
                }
            }
        }
        return true;
    }

    @Override
    public @Nullable Object value() {
        for (int layer = 0; layer < batches.getLayerCount(); layer++) {
            if (batches.getLayerValidity(layer).isNull(row)) {
                return null;
            }
        }
        if (schema.maxRepetitionLevel() == 0) {
            return leaf(row);
        }
        return IntStream.range(offsets()[row], offsets()[row + 1])
                .<@Nullable Object>mapToObj(this::leaf)
                .toList();
    }

    private @Nullable Object leaf(int at) {
        if (batches.getLeafValidity().isNull(at)) {
            return null;
        }
        return switch (schema.type()) {
            case BOOLEAN -> batches.getBooleans()[at];
            case FLOAT -> batches.getFloats()[at];
            case DOUBLE -> batches.getDoubles()[at];
            case INT32 -> fromInteger(widened(batches.getInts()[at]));
            case INT64 -> fromInteger(batches.getLongs()[at]);
            case INT96 -> {
                ByteBuffer bytes = bytes(at).order(ByteOrder.LITTLE_ENDIAN);
                yield Instant.EPOCH.plusNanos(bytes.getLong()).plus((long) bytes.getInt() - EPOCH_DAY, ChronoUnit.DAYS);
            }
            default -> fromBytes(bytes(at));
        };
    }

    private Object fromInteger(long value) {
        return switch (schema.logicalType()) {
            case LogicalType.DateType _ -> Instant.EPOCH.plus(value, ChronoUnit.DAYS);
            case LogicalType.TimestampType type ->
                Instant.EPOCH.plus(value, ChronoUnit.valueOf(type.unit().name()));
            case LogicalType.DecimalType type -> TypedValues.decimal(BigDecimal.valueOf(value, type.scale()));
            case null, default -> unsigned ? TypedValues.unsigned(value) : value;
        };
    }

    private Object fromBytes(ByteBuffer bytes) {
        return switch (schema.logicalType()) {
            case LogicalType.UuidType _ -> new UUID(bytes.getLong(), bytes.getLong()).toString();
            case LogicalType.Float16Type _ -> halfFloat(bytes);
            case LogicalType.DecimalType type -> {
                byte[] digits = new byte[bytes.remaining()];
                bytes.get(digits);
                yield TypedValues.decimal(new BigDecimal(new BigInteger(digits), type.scale()));
            }
            case null, default -> StandardCharsets.UTF_8.decode(bytes).toString();
        };
    }

    private long widened(int value) {
        return unsigned ? Integer.toUnsignedLong(value) : value;
    }

    private static float halfFloat(ByteBuffer bytes) {
        return Float.float16ToFloat(bytes.order(ByteOrder.LITTLE_ENDIAN).getShort());
    }

    private ByteBuffer bytes(int at) {
        BinaryValues values = batches.getBinaryValues();
        return ByteBuffer.wrap(values.buffer(at), values.start(at), values.length(at));
    }

    @Override
    public void close() throws IOException {
        batches.close();
    }
}
