package io.github.nsg4j.spark;

import io.github.nsg4j.Hits;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;

/** An id, its vector and any {@link KeptColumns}. Between tasks it travels as bytes, which every Spark serializer moves quickly. */
final class VectorRow {
    static final byte[] NOTHING_KEPT = {};

    final long id;
    final float[] vector;
    final byte[] kept;

    VectorRow(long id, float[] vector, byte[] kept) {
        this.kept = kept;
        this.id = id;
        this.vector = vector;
    }

    static VectorRow unpack(byte[] packed) {
        ByteBuffer bytes = ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN);
        long id = bytes.getLong();
        byte[] kept = new byte[bytes.getInt()];
        float[] vector = new float[bytes.get(kept).remaining() / Float.BYTES];
        bytes.asFloatBuffer().get(vector);
        return new VectorRow(id, vector, kept);
    }

    /** Moves each packed row to the partition that its key numbers. */
    static JavaRDD<VectorRow> shuffle(JavaPairRDD<Integer, byte[]> addressed, int partitions) {
        return addressed.partitionBy(new HashPartitioner(partitions)).map(pair -> unpack(pair._2()));
    }

    byte[] pack() {
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES + Integer.BYTES + kept.length + vector.length * Float.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN);
        bytes.putLong(id).putInt(kept.length).put(kept).asFloatBuffer().put(vector);
        return bytes.array();
    }

    Hits searchIn(NsgIndex index, SearchOptions options, String noun) {
        try {
            return index.search(vector, options);
        } catch (IllegalArgumentException e) {
            throw refused(noun, e);
        }
    }

    /** Adds the id to the engine's reason for refusing this vector. The noun is "row" or "query". */
    IllegalArgumentException refused(String noun, IllegalArgumentException reason) {
        return new IllegalArgumentException(
                "the " + noun + " with id " + id + " is refused: " + reason.getMessage(), reason);
    }
}
