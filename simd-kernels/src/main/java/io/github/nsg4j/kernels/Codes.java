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
     * Estimates nodes by their own codes, each of {@code words} ints whose last two are the floats slope and bias. A
     * code is read as shorts, each a row of fields of so many bits from the lowest up. With s the sum of each field
     * times its value in the query, this writes bias + slope · (offset + scale · s) to {@code out[0..to - from)}.
     *
     * @param words a multiple of {@link #LINE}
     * @param nodes each holds a node's number in its low half
     * @param multipliers the query, as {@link #toMultipliers} leaves it
     * @param out has room for {@link #LINE} more
     */
    void estimateNodes(
            MemorySegment codes,
            int words,
            long[] nodes,
            int from,
            int to,
            short[] multipliers,
            int[] fieldBits,
            float offset,
            float scale,
            float[] out);

    /**
     * Prepares values from −127 to 127, one for each short of a code and then again for each further field. A short is
     * then multiplied with its higher fields still in it, and the next field's multiplier takes them out again.
     */
    static void toMultipliers(short[] values, int words, int[] fieldBits) {
        int shorts = 2 * words;
        for (int field = fieldBits.length - 1; field > 0; field--) {
            int bits = fieldBits[field - 1];
            for (int at = field * shorts; at < (field + 1) * shorts; at++) {
                values[at] = (short) (values[at] - (values[at - shorts] << bits));
            }
        }
    }
}
