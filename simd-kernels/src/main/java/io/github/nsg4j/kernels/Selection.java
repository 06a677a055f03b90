package io.github.nsg4j.kernels;

/** Picks out small values without a branch for each, which a search could not predict. */
public interface Selection {
    /** Sorted lists are a multiple of this long. */
    int STEP = 32;

    /**
     * Puts the first few values in their places in {@code sorted[1..length]}, and replaces each with the one that drops
     * out, which may be itself. {@code sorted[0]} is the least long.
     */
    void insert(long[] sorted, int length, long[] values, int count);

    /**
     * Lists the positions of the values under a bound, in a range of whole {@link Codes#GROUP}s, and returns how many.
     *
     * @param positions has room for the whole range
     */
    int below(float[] values, int from, int to, float bound, int[] positions);

    /** How many values are under a bound, in a range of whole {@link Codes#GROUP}s. */
    int countBelow(float[] values, int from, int to, float bound);
}
