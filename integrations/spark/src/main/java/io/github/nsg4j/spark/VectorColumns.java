package io.github.nsg4j.spark;

import static org.apache.spark.ml.functions.vector_to_array;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.min;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.when;

import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;

/** Reads ids and vectors from two columns of a Dataset. The noun, "row" or "query", is for messages. */
record VectorColumns(String id, String vector, String noun) implements Serializable {
    private static final List<DataType> WHOLE_NUMBERS =
            List.of(DataTypes.LongType, DataTypes.IntegerType, DataTypes.ShortType, DataTypes.ByteType);

    /** Keeps the Dataset's partitions. Internal rows hand over a vector without boxing each of its floats. */
    JavaRDD<VectorRow> read(Dataset<?> data, KeptColumns kept) {
        int count = kept.names().size();
        Dataset<Row> columns = count == 0
                ? data.select(ids(data), vectors(data))
                : data.select(ids(data), vectors(data), kept.struct());
        return columns.queryExecution().toRdd().toJavaRDD().mapPartitions(rows -> {
            if (count == 0) {
                return Iterators.map(rows, row -> convert(row, VectorRow.NOTHING_KEPT));
            }
            Function<InternalRow, byte[]> packer = kept.packer();
            return Iterators.map(rows, row -> convert(row, packer.apply(row.getStruct(2, count))));
        });
    }

    /** Counts the rows, and refuses a repeated id: it would replace a row in one shard, or double it in two. */
    long countUnique(Dataset<?> data) {
        Row totals = data.groupBy(ids(data).as("id"))
                .count()
                .agg(sum("count"), min(when(col("count").gt(lit(1)), col("id"))))
                .first();
        if (!totals.isNullAt(1)) {
            throw repeated(totals.getLong(1));
        }
        return totals.isNullAt(0) ? 0 : totals.getLong(0);
    }

    IllegalArgumentException repeated(long value) {
        return new IllegalArgumentException("more than one " + noun + " has id " + value + " in column '" + id + "'");
    }

    private Column ids(Dataset<?> data) {
        DataType type = typeOf(data, id);
        if (!WHOLE_NUMBERS.contains(type)) {
            throw new IllegalArgumentException("the id column '" + id
                    + "' must hold whole numbers (bigint or smaller), not " + type.simpleString());
        }
        return col(id).cast(DataTypes.LongType);
    }

    private Column vectors(Dataset<?> data) {
        DataType type = typeOf(data, vector);
        if (type instanceof ArrayType array && array.elementType() instanceof NumericType) {
            return col(vector).cast(DataTypes.createArrayType(DataTypes.FloatType));
        }
        if (type.equals(SQLDataTypes.VectorType())) {
            // On a null, vector_to_array would fail without naming the row.
            return when(col(vector).isNotNull(), vector_to_array(col(vector), "float32"));
        }
        throw new IllegalArgumentException("the vector column '" + vector
                + "' must hold arrays of numbers or org.apache.spark.ml.linalg vectors, not " + type.simpleString());
    }

    private static DataType typeOf(Dataset<?> data, String column) {
        return data.select(col(column)).schema().fields()[0].dataType();
    }

    private VectorRow convert(InternalRow row, byte[] kept) {
        if (row.isNullAt(0)) {
            throw new IllegalArgumentException("a " + noun + " has a null id in column '" + id + "'");
        }
        long value = row.getLong(0);
        if (row.isNullAt(1)) {
            throw new IllegalArgumentException("the " + noun + " with id " + value + " has a null vector");
        }
        ArrayData floats = row.getArray(1);
        for (int i = 0; i < floats.numElements(); i++) {
            if (floats.isNullAt(i)) {
                throw new IllegalArgumentException(
                        "the " + noun + " with id " + value + " has a null at position " + i);
            }
        }
        if (floats.numElements() == 0) {
            throw new IllegalArgumentException("the " + noun + " with id " + value + " has an empty vector");
        }
        return new VectorRow(value, floats.toFloatArray(), kept);
    }
}
