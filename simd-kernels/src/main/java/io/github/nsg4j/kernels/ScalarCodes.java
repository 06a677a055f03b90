package io.github.nsg4j.kernels;

import static io.github.nsg4j.kernels.LittleEndian.FLOAT;
import static io.github.nsg4j.kernels.LittleEndian.INT;
import static io.github.nsg4j.kernels.LittleEndian.LONG;
import static io.github.nsg4j.kernels.LittleEndian.SHORT;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Codes in plain loops. */
final class ScalarCodes implements Codes {
    /** Adding this leaves a small value, rounded, in the low bits of a float. */
    static final float ROUNDER = 0x1.8p23f;

    static float stepFor(float largest) {
        return largest / (TOP_LEVEL + 0.9f) + Float.MIN_NORMAL;
    }

    @Override
    public void mix(float[] from, float[] signs, int width, float[] to) {
        for (int d = 0; d < width; d++) {
            int source = (d >> 4 & 3) * (width / 4) + (d >> 6 << 4) + (d & 15);
            to[d] = from[source] * signs[source];
        }
        for (int gap = 1; gap < 64; gap *= 2) {
            for (int pair = 0; pair < width / 2; pair++) {
                int at = 2 * pair - (pair & (gap - 1));
                float first = to[at];
                to[at] = first + to[at + gap];
                to[at + gap] = first - to[at + gap];
            }
        }
    }

    @Override
    public float toPlanes(float[] values, int words, int[] planes) {
        float largest = 0;
        for (int d = 0; d < 32 * words; d++) {
            largest = Math.max(largest, Math.abs(values[d]));
        }
        float step = stepFor(largest);
        Arrays.fill(planes, 0, PLANES * words, 0);
        for (int d = 0; d < 32 * words; d++) {
            int level = Float.floatToRawIntBits(values[d] * (0.5f / step) + TOP_LEVEL / 2f + ROUNDER);
            for (int plane = 0; plane < PLANES; plane++) {
                planes[d / 32 * PLANES + plane] |= (level >> plane & 1) << d;
            }
        }
        return step;
    }

    @Override
    public void encode(
            float[] centre, int width, MemorySegment floats, long at, int words, int[] code, int slot, float[] sums) {
        sums[0] = ScalarDistances.squaredBetween(centre, 0, width, floats, at, 1);
        sums[1] = 0;
        sums[2] = 0;
        for (int word = 0; word < words; word++) {
            int bits = 0;
            for (int d = 32 * word; d < 32 * word + 32; d++) {
                float offset = floats.get(FLOAT, at + 4L * d) - centre[d];
                bits |= offset > 0 ? 1 << d : 0;
                sums[1] += Math.abs(offset);
                sums[2] += offset > 0 ? centre[d] : -centre[d];
            }
            code[slot + GROUP * word] = bits;
        }
    }

    @Override
    public void estimate(
            MemorySegment codes, long group, int words, int[] planes, float step, float base, float[] out, int first) {
        for (int edge = 0; edge < GROUP; edge++) {
            int differing = 0;
            for (int word = 0; word < words; word++) {
                int code = codes.get(INT, group + 4L * (GROUP * (word + 1) + edge));
                for (int plane = 0; plane < PLANES; plane++) {
                    differing += Integer.bitCount(code ^ planes[PLANES * word + plane]) << plane;
                }
            }
            int factors = codes.get(INT, group + 4L * edge);
            float product = step * (float) (TOP_LEVEL * 32 * words - 2 * differing);
            out[first + edge] =
                    base + Float.intBitsToFloat(factors & 0xFFFF0000) + Float.intBitsToFloat(factors << 16) * product;
        }
    }

    @Override
    public void estimateNodes(
            MemorySegment codes,
            int words,
            long[] nodes,
            int from,
            int to,
            short[] multipliers,
            int[] fieldBits,
            float offset,
            float scale,
            float[] out) {
        int shorts = 2 * words;
        for (int i = from; i != to; i++) {
            long at = 4L * words * (int) nodes[i];
            int sum = 0;
            for (int lane = 0; lane < shorts; lane++) {
                int fields = Short.toUnsignedInt(codes.get(SHORT, at + 2L * lane));
                int product = 0;
                for (int field = 0; field < fieldBits.length; field++) {
                    product += fields * multipliers[field * shorts + lane];
                    fields >>>= fieldBits[field];
                }
                sum += (short) product;
            }
            out[i - from] = (float) sum;
        }
        applyFactors(codes, words, nodes, from, to, offset, scale, out);
    }

    static void applyFactors(
            MemorySegment codes, int words, long[] nodes, int from, int to, float offset, float scale, float[] sums) {
        for (int i = from; i != to; i++) {
            long factors = codes.get(LONG, 4L * words * ((int) nodes[i] + 1L) - Long.BYTES);
            float product = offset + scale * sums[i - from];
            sums[i - from] =
                    Float.intBitsToFloat((int) (factors >>> 32)) + Float.intBitsToFloat((int) factors) * product;
        }
    }
}
