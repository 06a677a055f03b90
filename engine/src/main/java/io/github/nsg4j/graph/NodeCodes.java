package io.github.nsg4j.graph;

import static io.github.nsg4j.kernels.Codes.LINE;
import static io.github.nsg4j.kernels.LittleEndian.FLOAT;
import static io.github.nsg4j.kernels.LittleEndian.INT;

import java.lang.foreign.MemorySegment;

/**
 * One code for each node, in whole cache lines (extended RaBitQ: Gao et al., 2025).
 *
 * <pre>
 * | plane 0 | plane 1 | ... as much of a last plane as fits | float slope | float bias |
 * </pre>
 *
 * A plane has a bit for each coordinate of the node's centred, rotated vector o. The first is its sign, and each other
 * the sign of what the planes before it left over. A bit stands for plus or minus its word's weight, and the sum x of
 * those is about o over its root mean square. The product of o with any vector a is then about (a · x) |o|² / (o · x).
 */
public final class NodeCodes {
    private static final int FACTORS = 2;

    /** The best step of a uniform quantiser for a normal variable at 1 to 4 bits, and its error (Max, 1960). */
    private static final float[] STEPS = {1.596f, 0.996f, 0.586f, 0.335f};

    private static final float[] SQUARED_ERRORS = {0.363f, 0.119f, 0.0374f, 0.0115f};

    /** An estimate's error depends on the bits in all. Past this many words, long vectors get no second plane. */
    private static final int AMPLE_WORDS = 48;

    public static final NodeCodes NONE = new NodeCodes(MemorySegment.NULL, 0, 0);

    private final MemorySegment memory;
    private final int words;
    private final int planeWords;
    private final int usedWords;
    private final float[] weights;
    private final float weightSum;
    private final float squaredError;

    /** Codes of this many words for vectors of this rotated width. */
    public NodeCodes(MemorySegment memory, int words, int width) {
        this.memory = memory;
        this.words = words;
        planeWords = width / Integer.SIZE;
        usedWords = Math.clamp(words - FACTORS, 0, STEPS.length * planeWords);
        weights = new float[words];
        float sum = 0;
        float errors = 0;
        for (int word = 0; word < usedWords; word++) {
            int planes = Math.ceilDiv(usedWords - word % planeWords, planeWords);
            weights[word] = Math.scalb(STEPS[planes - 1], planes - 2 - word / planeWords);
            sum += weights[word];
            errors += word < planeWords ? SQUARED_ERRORS[planes - 1] / planeWords : 0;
        }
        weightSum = sum;
        squaredError = errors / (1 - errors);
    }

    /** The words of a code, or 0 where a vector's bytes fit one cache line anyway. */
    public static int wordsFor(int dimension) {
        int plane = Grid.widthFor(dimension) / Integer.SIZE;
        return plane <= 2 ? 0 : LINE * Math.ceilDiv(Math.max(plane, Math.min(2 * plane, AMPLE_WORDS)) + FACTORS, LINE);
    }

    /**
     * Writes a node's code, such that bias + slope · (query · x) is its score less a part that all nodes share.
     */
    public void write(int node, float[] point, float squares, boolean innerProduct, int[] code) {
        float deviation = (float) Math.sqrt(squares / (planeWords * Integer.SIZE));
        float along = 0;
        for (int first = 0; first < planeWords; first++) {
            along += quantise(point, first, deviation, code);
        }
        code[words - 2] = Float.floatToRawIntBits(along > 0 ? (innerProduct ? -1 : -2) * squares / along : 0);
        code[words - 1] = Float.floatToRawIntBits(innerProduct ? 0 : squares);
        MemorySegment.copy(code, 0, memory, INT, (long) node * bytesANode(), words);
    }

    /** Writes the planes of one word's coordinates, and returns their share of o · x. */
    private float quantise(float[] point, int first, float deviation, int[] code) {
        int planes = Math.ceilDiv(usedWords - first, planeWords);
        int top = (1 << planes) - 1;
        float perStep = 1 / (STEPS[planes - 1] * deviation + Float.MIN_NORMAL);
        // Each 16 bits gather one plane of half the coordinates.
        long gathered = 0;
        long firstHalf = 0;
        float along = 0;
        for (int bit = 0; bit < Integer.SIZE; bit++) {
            float value = point[first * Integer.SIZE + bit];
            int level = Math.min(Math.max((int) (value * perStep + (top + 1) / 2f), 0), top);
            along += value * ((float) level - top / 2f);
            gathered |= (level * 0x200040008001L & 0x0001000100010001L) << (bit & 15);
            if (bit == 15) {
                firstHalf = gathered;
                gathered = 0;
            }
        }
        for (int plane = 0; plane < planes; plane++) {
            int shift = 16 * (planes - 1 - plane);
            code[plane * planeWords + first] = (int) (((firstHalf >>> shift) & 0xFFFF) | ((gathered >>> shift) << 16));
        }
        return along * STEPS[planes - 1];
    }

    public float slope(int node) {
        return memory.get(FLOAT, (node + 1L) * bytesANode() - FACTORS * Float.BYTES);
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

    public int planeWords() {
        return planeWords;
    }

    /** What each word's bits stand for; zero for the words that hold no plane. */
    public float[] weights() {
        return weights;
    }

    public float weightSum() {
        return weightSum;
    }

    /** The variance of a · x about its due, for a vector a of unit length at right angles to the node's. */
    public float squaredError() {
        return squaredError;
    }
}
