package io.github.nsg4j.spark;

import io.github.nsg4j.Hits;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;

/** An id and its vector. Between tasks it travels as bytes, which every Spark serializer moves quickly. */
final class VectorRow {
    final long id;
    final float[] vector;

    VectorRow(long id, float[] vector) {
        this.id = id;
        this.vector = vector;
    }

    static VectorRow unpack(byte[] packed) {
        ByteBuffer bytes = ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN);
        long id = bytes.getLong();
        float[] vector = new float[bytes.remaining() / Float.BYTES];
        bytes.asFloatBuffer().get(vector);
        return new VectorRow(id, vector);
    }

    /** Moves each packed row to the partition that its key numbers. */
    static JavaRDD<VectorRow> shuffle(JavaPairRDD<Integer, byte[]> addressed, int partitions) {
        return addressed.partitionBy(new HashPartitioner(partitions)).map(pair -> unpack(pair._2()));
    }

    byte[] pack() {
        ByteBuffer bytes =
                ByteBuffer.allocate(Long.BYTES + vector.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.putLong(id).asFloatBuffer().put(vector);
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
