package io.github.nsg4j.spark;

import io.github.nsg4j.Hits;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** A query's neighbours on their way from the search to the merge: an id and a distance each, nearest first. */
final class Neighbours {
    static final StructType SCHEMA = new StructType()
            .add("query_id", DataTypes.LongType, false)
            .add("rank", DataTypes.IntegerType, false)
            .add("id", DataTypes.LongType, false)
            .add("distance", DataTypes.FloatType, false);

    private static final int BYTES = Long.BYTES + Float.BYTES;

    private Neighbours() {}

    static byte[] pack(Hits hits) {
        ByteBuffer packed = ByteBuffer.allocate(hits.size() * BYTES);
        for (int i = 0; i < hits.size(); i++) {
            packed.putLong(hits.id(i)).putFloat(hits.distance(i));
        }
        return packed.array();
    }

    /** The k nearest of two lists. Ties go to the smaller id, as in the engine. */
    static byte[] merge(byte[] first, byte[] second, int k) {
        ByteBuffer a = ByteBuffer.wrap(first);
        ByteBuffer b = ByteBuffer.wrap(second);
        ByteBuffer merged = ByteBuffer.allocate(Math.min(k, (first.length + second.length) / BYTES) * BYTES);
        while (merged.hasRemaining()) {
            ByteBuffer nearer = !b.hasRemaining() || (a.hasRemaining() && comesFirst(a, b)) ? a : b;
            merged.putLong(nearer.getLong()).putFloat(nearer.getFloat());
        }
        return merged.array();
    }

    static List<Row> rows(long queryId, byte[] packed) {
        List<Row> rows = new ArrayList<>(packed.length / BYTES);
        for (ByteBuffer bytes = ByteBuffer.wrap(packed); bytes.hasRemaining(); ) {
            rows.add(RowFactory.create(queryId, rows.size() + 1, bytes.getLong(), bytes.getFloat()));
        }
        return rows;
    }

    private static boolean comesFirst(ByteBuffer a, ByteBuffer b) {
        float fromA = a.getFloat(a.position() + Long.BYTES);
        float fromB = b.getFloat(b.position() + Long.BYTES);
        return fromA != fromB ? fromA < fromB : a.getLong(a.position()) < b.getLong(b.position());
    }
}
