package io.github.nsg4j;

/**
 * The precision that vectors are kept at. Distances are exact for the kept values, and {@link NsgIndex#vector} returns
 * those. Whatever is chosen, values that are all half floats or all whole bytes take only that much room.
 */
public enum Storage {
    /** As they are given. */
    FLOAT32,
    /** Rounded to half floats. A value beyond ±65,504 is refused, as is a vector too small to keep its precision. */
    FLOAT16,
    /**
     * Whole numbers from −128 to 127; others are refused. Under {@link Metric#COSINE}, where length does not count, a
     * vector of other values is stretched to that range and rounded.
     */
    INT8,
    /** One bit a dimension: the storage of {@link Metric#HAMMING}, and of no other metric. */
    BITS
}
