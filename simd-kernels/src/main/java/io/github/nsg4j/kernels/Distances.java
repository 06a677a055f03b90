package io.github.nsg4j.kernels;

import java.lang.foreign.MemorySegment;

/** Distances from a query on the heap to a vector in memory, stored as floats or as unsigned bytes. */
public interface Distances {
    /** Byte vectors are padded to a multiple of this many dimensions. */
    int CHUNK = 64;

    /** Byte vectors are scored this many at a time. */
    int TOGETHER = 4;

    /** Where a byte vector keeps a dimension: one load of ints then unpacks into four runs of 16 dimensions. */
    static int bytePosition(int dimension) {
        return (dimension & -CHUNK) | (dimension & 15) << 2 | (dimension >> 4 & 3);
    }

    /** Σ values² over the first {@code length}. */
    float sumOfSquares(float[] values, int length);

    /** Σ (query − scale · x)² over {@code length} floats x. */
    float squared(float[] query, int length, MemorySegment floats, long at, float scale);

    /** Σ query · scale · x over {@code length} floats x. */
    float dot(float[] query, int length, MemorySegment floats, long at, float scale);

    /**
     * Writes to {@code out[0..count)} Σ (query + negatedSteps · x)² over the {@code width} bytes x at each offset.
     * The vectors share the loads of the query.
     *
     * @param width a multiple of {@link #CHUNK}
     * @param at {@link #TOGETHER} offsets that can all be read, even past the count
     * @param out has room for 16
     */
    void squaredToBytes(
            float[] query, float[] negatedSteps, int width, MemorySegment bytes, long[] at, int count, float[] out);

    /** Likewise, Σ query · x. */
    void dotToBytes(float[] query, int width, MemorySegment bytes, long[] at, int count, float[] out);

    /** Σ (steps · (x − y))² over the bytes x and y at two offsets. */
    float squaredBetweenBytes(float[] steps, int width, MemorySegment bytes, long first, long second);

    /** The number of bits in which the query's first words differ from those at an offset. */
    int differingBits(long[] query, int words, MemorySegment bits, long at);
}
