package io.github.nsg4j.graph;

import static io.github.nsg4j.kernels.Codes.LINE;
import static io.github.nsg4j.kernels.LittleEndian.FLOAT;
import static io.github.nsg4j.kernels.LittleEndian.SHORT;

import io.github.nsg4j.kernels.Codes;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * One code for each node, in whole cache lines (extended RaBitQ: Gao et al., 2025).
 *
 * <pre>
 * | short 0 | short 1 | ... | short L − 1 | float slope | float bias |
 * </pre>
 *
 * Every short is cut alike into fields of 1 to 4 bits, the wider ones lowest. Field f of short s holds coordinate
 * f · L + s of the node's centred, rotated vector o, as a level of a uniform quantiser. The values x that the levels
 * stand for are about o over its root mean square, and o's product with any a is about (a · x) |o|² / (o · x).
 */
public final class NodeCodes {
    private static final int FACTORS = 2;

    /** The best step of a uniform quantiser for a normal variable at 1 to 4 bits, and its error (Max, 1960). */
    private static final float[] STEPS = {1.596f, 0.996f, 0.586f, 0.335f};

    private static final float[] SQUARED_ERRORS = {0.363f, 0.119f, 0.0374f, 0.0115f};

    /** An estimate's error depends on the bits in all. Past this many words, long vectors get one bit a dimension. */
    private static final int AMPLE_WORDS = 48;

    private static final int LARGEST_VALUE = 127;

    /** Adding this leaves a small value, rounded, in the low bits of a float. */
    private static final float ROUNDER = 0x1.8p23f;

    public static final NodeCodes NONE = new NodeCodes(MemorySegment.NULL, 0, 0);

    private final MemorySegment memory;
    private final int words;
    private final int width;
    private final int lanes;
    private final int[] fieldBits;
    private final float squaredError;

    /** Codes of this many words for vectors of this rotated width. */
    public NodeCodes(MemorySegment memory, int words, int width) {
        this.memory = memory;
        this.words = words;
        this.width = width;
        lanes = 2 * (words - FACTORS);
        fieldBits = new int[words == 0 ? 0 : Math.ceilDiv(width, lanes)];
        float errors = 0;
        for (int field = 0; field < fieldBits.length; field++) {
            fieldBits[field] = Math.min(STEPS.length, Math.ceilDiv(Short.SIZE - field, fieldBits.length));
            errors += SQUARED_ERRORS[fieldBits[field] - 1] * coordinatesIn(field) / width;
        }
        squaredError = errors / (1 - errors);
    }

    /** The words of a code, or 0 where a vector's bytes fit one cache line anyway. */
    public static int wordsFor(int dimension) {
        int plane = Grid.widthFor(dimension) / Integer.SIZE;
        return plane <= 2 ? 0 : LINE * Math.ceilDiv(Math.max(plane, Math.min(2 * plane, AMPLE_WORDS)) + FACTORS, LINE);
    }

    private int coordinatesIn(int field) {
        return Math.min(lanes, width - field * lanes);
    }

    /**
     * Writes a node's code, such that bias + slope · (query · x) is its score less a part that all nodes share.
     *
     * @param code has room for two shorts a word
     */
    public void write(int node, float[] point, float squares, boolean innerProduct, short[] code) {
        float deviation = (float) Math.sqrt(squares / width);
        Arrays.fill(code, (short) 0);
        float along = 0;
        for (int field = 0, shift = 0; field < fieldBits.length; shift += fieldBits[field++]) {
            along += quantise(point, field, shift, deviation, code);
        }
        long at = (long) node * bytesANode();
        MemorySegment.copy(code, 0, memory, SHORT, at, lanes);
        memory.set(FLOAT, at + 2L * lanes, along > 0 ? (innerProduct ? -1 : -2) * squares / along : 0);
        memory.set(FLOAT, at + 2L * lanes + Float.BYTES, innerProduct ? 0 : squares);
    }

    /** Writes one field of every short, and returns its share of o · x. */
    private float quantise(float[] point, int field, int shift, float deviation, short[] code) {
        int top = (1 << fieldBits[field]) - 1;
        float step = STEPS[fieldBits[field] - 1];
        float perStep = 1 / (step * deviation + Float.MIN_NORMAL);
        float along = 0;
        for (int lane = 0, count = coordinatesIn(field); lane < count; lane++) {
            float value = point[field * lanes + lane];
            int level = Math.min(Math.max((int) (value * perStep + (top + 1) / 2f), 0), top);
            along += value * ((float) level - top / 2f);
            code[lane] = (short) (code[lane] | (level << shift));
        }
        return along * step;
    }

    /** The value of one unit of the multipliers for a rotated query. */
    public float unitFor(float[] query) {
        float largest = 0;
        for (int field = 0; field < fieldBits.length; field++) {
            int bits = 0;
            for (int d = field * lanes, end = d + coordinatesIn(field); d < end; d++) {
                bits = Math.max(bits, Float.floatToRawIntBits(query[d]) & Integer.MAX_VALUE);
            }
            largest = Math.max(largest, Float.intBitsToFloat(bits) * STEPS[fieldBits[field] - 1]);
        }
        return largest / LARGEST_VALUE + Float.MIN_NORMAL;
    }

    /** Writes a rotated query for {@link Codes#estimateNodes}. Returns its product with a code of zeros, in units. */
    public float toMultipliers(float[] query, float unit, short[] out) {
        Arrays.fill(out, 0, multipliers(), (short) 0);
        float ofZeros = 0;
        for (int field = 0; field < fieldBits.length; field++) {
            float factor = STEPS[fieldBits[field] - 1] / unit;
            int sum = round(query, field * lanes, coordinatesIn(field), factor, out, 2 * words * field);
            ofZeros -= (float) sum * ((1 << fieldBits[field]) - 1) / 2;
        }
        Codes.toMultipliers(out, words, fieldBits);
        return ofZeros;
    }

    private static int round(float[] values, int from, int count, float factor, short[] out, int at) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            int rounded =
                    Float.floatToRawIntBits(values[from + i] * factor + ROUNDER) - Float.floatToRawIntBits(ROUNDER);
            out[at + i] = (short) rounded;
            sum += rounded;
        }
        return sum;
    }

    public int multipliers() {
        return 2 * words * fieldBits.length;
    }

    public float slope(int node) {
        return memory.get(FLOAT, (long) node * bytesANode() + 2L * lanes);
    }

    public MemorySegment memory() {
        return memory;
    }

    public int words() {
        return words;
    }

    public int bytesANode() {
        return Integer.BYTES * words;
    }

    public int[] fieldBits() {
        return fieldBits;
    }

    /** The variance of a · x about its due, for a vector a of unit length at right angles to the node's. */
    public float squaredError() {
        return squaredError;
    }
}
