package io.github.nsg4j.kernels;

import java.lang.foreign.MemorySegment;

/**
 * Sign codes of edges (RaBitQ: Gao and Long, 2024), and the rotation that spreads a vector evenly over their bits.
 *
 * <p>A group holds the codes of 32 edges, so that one load gives the same word of many:
 *
 * <pre>
 * | 32 factor pairs | word 0 of 32 edges | word 1 of 32 edges | ...
 * </pre>
 *
 * A factor pair is two bfloat16 values: the bias in the high half, the slope in the low.
 */
public interface Codes {
    /** Edges in a group. */
    int GROUP = 32;

    /** The words in a cache line. */
    int LINE = 16;

    /** Bit planes in a quantised query. */
    int PLANES = 4;

    /** The most 32-bit words in an edge's code. */
    int MAX_WORDS = 31;

    /** The largest quantised value, in steps. */
    int TOP_LEVEL = (1 << PLANES) - 1;

    /**
     * One round of the rotation: multiplies by {@code signs}, then applies a 64-point Hadamard transform to each four
     * runs of 16 that lie a quarter of the width apart, and puts them side by side. Grows lengths by 8.
     */
    void mix(float[] from, float[] signs, int width, float[] to);

    /**
     * Writes the first {@code 32 * words} values as sums of ±1, ±2, ±4 and ±8 steps, a bit plane each, the planes of a
     * word side by side. Returns the step.
     */
    float toPlanes(float[] values, int words, int[] planes);

    /**
     * Writes to {@code code[slot + GROUP * word]} the signs x of r = stored vector − {@code centre}, and to {@code
     * sums[0..3)} |r|² over the whole width, r · x and centre · x. {@code sums} has room for 16.
     */
    void encode(
            float[] centre, int width, MemorySegment floats, long at, int words, int[] code, int slot, float[] sums);

    /** Writes base + bias + slope · (query · x) for each edge of a group, from {@code out[first]} on. */
    void estimate(
            MemorySegment codes, long group, int words, int[] planes, float step, float base, float[] out, int first);

    /**
     * Estimates nodes by their own codes, each of {@code words} ints whose last two are the floats slope and bias. With
     * s = Σ weights[w] · 2^p · (the bits in which word w differs from {@code planes[p * words + w]}), it writes
     * bias + slope · (offset + scale · s) to {@code out[0..to - from)}.
     *
     * @param words a multiple of {@link #LINE}
     * @param nodes each holds a node's number in its low half
     * @param out has room for {@link #LINE} more
     */
    void estimateNodes(
            MemorySegment codes,
            int words,
            long[] nodes,
            int from,
            int to,
            int[] planes,
            float[] weights,
            float offset,
            float scale,
            float[] out);
}
