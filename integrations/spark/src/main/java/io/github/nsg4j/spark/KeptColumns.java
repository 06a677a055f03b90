package io.github.nsg4j.spark;

import io.github.nsg4j.AttributeType;
import java.io.Serializable;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** The columns that a build stores as attributes. Between tasks a row's values travel in Spark's own binary form. */
record KeptColumns(List<String> names, StructType schema) implements Serializable {
    static final KeptColumns NONE = new KeptColumns(List.of(), new StructType());

    /** Refuses a column that is absent, or of a type that no attribute can hold. */
    static KeptColumns of(Dataset<?> data, List<String> names) {
        KeptColumns kept = new KeptColumns(
                names,
                data.select(names.stream().map(functions::col).toArray(Column[]::new))
                        .schema());
        var _ = kept.types();
        return kept;
    }

    /** One struct of them all. */
    Column struct() {
        return functions.struct(names.stream().map(functions::col).toArray(Column[]::new));
    }

    Map<String, AttributeType> types() {
        Map<String, AttributeType> types = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            DataType type = schema.fields()[i].dataType();
            types.put(
                    names.get(i),
                    type instanceof ArrayType list
                            ? singleType(names.get(i), list.elementType()).list()
                            : singleType(names.get(i), type));
        }
        return types;
    }

    private static AttributeType singleType(String name, DataType type) {
        return switch (type) {
            case StringType _ -> AttributeType.TEXT;
            case LongType _, IntegerType _, ShortType _, ByteType _ -> AttributeType.WHOLE_NUMBER;
            case DoubleType _, FloatType _, DecimalType _ -> AttributeType.DECIMAL;
            case BooleanType _ -> AttributeType.BOOLEAN;
            case TimestampType _, TimestampNTZType _, DateType _ -> AttributeType.TIMESTAMP;
            default ->
                throw new IllegalArgumentException("the column '" + name + "' holds " + type.simpleString()
                        + ", but an attribute holds text, numbers, booleans, times, or an array of one of those");
        };
    }

    /** Returns what packs the values of {@link #struct}, for one thread. */
    Function<InternalRow, byte[]> packer() {
        UnsafeProjection projection = UnsafeProjection.create(schema);
        // The projection reuses its bytes.
        return struct -> projection.apply(struct).copy().getBytes();
    }

    Map<String, @Nullable Object> unpack(byte[] packed) {
        UnsafeRow row = new UnsafeRow(names.size());
        row.pointTo(packed, packed.length);
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            values.put(names.get(i), value(row, i, schema.fields()[i].dataType()));
        }
        return values;
    }

    /** NaN counts as missing, and a list keeps only the values that it has. */
    private static @Nullable Object value(SpecializedGetters row, int at, DataType type) {
        if (row.isNullAt(at)) {
            return null;
        }
        Object value = switch (type) {
            case StringType _ -> row.getUTF8String(at).toString();
            case DecimalType decimal ->
                row.getDecimal(at, decimal.precision(), decimal.scale()).toDouble();
            case DateType _ -> Instant.EPOCH.plus(row.getInt(at), ChronoUnit.DAYS);
            case TimestampType _, TimestampNTZType _ -> Instant.EPOCH.plus(row.getLong(at), ChronoUnit.MICROS);
            case ArrayType list -> {
                ArrayData elements = row.getArray(at);
                yield IntStream.range(0, elements.numElements())
                        .<@Nullable Object>mapToObj(i -> value(elements, i, list.elementType()))
                        .filter(Objects::nonNull)
                        .toList();
            }
            default -> row.get(at, type);
        };
        return value instanceof Number number && Double.isNaN(number.doubleValue()) ? null : value;
    }
}
