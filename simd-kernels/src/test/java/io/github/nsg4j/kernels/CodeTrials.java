package io.github.nsg4j.kernels;

import static io.github.nsg4j.kernels.Codes.GROUP;
import static io.github.nsg4j.kernels.Codes.PLANES;
import static io.github.nsg4j.kernels.Inputs.AT;
import static io.github.nsg4j.kernels.Inputs.assertNear;
import static io.github.nsg4j.kernels.Inputs.assertSum;
import static io.github.nsg4j.kernels.Inputs.square;
import static io.github.nsg4j.kernels.Inputs.stored;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A trial of each code kernel. */
record CodeTrials(Codes kernels) {
    Trial mix(Inputs in) {
        int width = in.paddedTo(64);
        float[] from = in.floats(width);
        float[] signs = in.floats(width);
        float[] to = new float[width];
        Runnable check = () -> {
            for (int d = 0; d < width; d++) {
                int run = d / 64 * 16;
                int row = d % 64;
                assertSum(to[d], 64, column -> {
                    int source = column / 16 * (width / 4) + run + column % 16;
                    int hadamard = Integer.bitCount(row & column) % 2 == 0 ? 1 : -1;
                    return (double) hadamard * from[source] * signs[source];
                });
            }
        };
        return new Trial(() -> kernels.mix(from, signs, width, to), check, List.of(to));
    }

    Trial toPlanes(Inputs in) {
        int words = words(in);
        float[] values = in.size % 50 == 0 ? new float[32 * words] : in.floats(32 * words + 32);
        int[] planes = in.random.ints((long) PLANES * words).toArray();
        float[] step = new float[1];
        Runnable check = () -> {
            double largest = 0;
            for (int d = 0; d < 32 * words; d++) {
                largest = Math.max(largest, Math.abs(values[d]));
                // Levels lie two steps apart.
                assertNear((double) step[0] * level(planes, d), values[d], 1.0001 * step[0]);
            }
            assertThat((double) step[0]).isPositive().isLessThanOrEqualTo(largest / Codes.TOP_LEVEL + Float.MIN_NORMAL);
        };
        return new Trial(() -> step[0] = kernels.toPlanes(values, words, planes), check, List.of(planes, step));
    }

    Trial encode(Inputs in) {
        int words = words(in);
        int width = Math.max(in.paddedTo(64), Math.ceilDiv(words, 2) * 64);
        int slot = in.size % GROUP;
        float[] centre = in.floats(width);
        float[] point = in.floats(width);
        point[slot] = centre[slot];
        MemorySegment memory = stored(point);
        int[] expected = in.random.ints((long) GROUP * words).toArray();
        int[] code = expected.clone();
        for (int d = 0; d < 32 * words; d++) {
            int at = slot + GROUP * (d / 32);
            expected[at] = point[d] > centre[d] ? expected[at] | 1 << d % 32 : expected[at] & ~(1 << d % 32);
        }
        float[] sums = new float[16];
        Runnable check = () -> {
            assertThat(code).isEqualTo(expected);
            assertSum(sums[0], width, d -> square((double) point[d] - centre[d]));
            assertSum(sums[1], 32 * words, d -> Math.abs((double) point[d] - centre[d]));
            assertSum(sums[2], 32 * words, d -> point[d] > centre[d] ? centre[d] : -centre[d]);
        };
        return new Trial(
                () -> kernels.encode(centre, width, memory, AT, words, code, slot, sums), check, List.of(code, sums));
    }

    Trial estimate(Inputs in) {
        int words = words(in);
        int[] planes = in.random.ints((long) PLANES * words).toArray();
        int[] group = in.random.ints(GROUP * (words + 1L)).toArray();
        if (in.size % 3 == 0) {
            // Every bit of the first edge differs from every plane: the greatest count there is.
            Arrays.fill(planes, -1);
            Arrays.setAll(group, i -> i % GROUP == 0 ? 0 : group[i]);
        }
        float[] biases = bfloats(in);
        float[] slopes = bfloats(in);
        biases[1 + in.size % (GROUP - 1)] = Float.POSITIVE_INFINITY;
        for (int edge = 0; edge < GROUP; edge++) {
            group[edge] = Float.floatToRawIntBits(biases[edge]) | Float.floatToRawIntBits(slopes[edge]) >>> 16;
        }
        MemorySegment memory = stored(group);
        float step = in.random.nextFloat(0.001f, 0.01f);
        float base = in.random.nextFloat();
        float[] out = new float[2 * GROUP];
        Runnable check = () -> {
            for (int edge = 0; edge < GROUP; edge++) {
                double product = 0;
                for (int d = 0; d < 32 * words; d++) {
                    product += (double) step * level(planes, d) * sign(group[GROUP * (1 + d / 32) + edge], d % 32);
                }
                assertNear(
                        out[GROUP + edge], (double) base + biases[edge] + slopes[edge] * product, 3e-6 * (1 + words));
            }
        };
        return new Trial(
                () -> kernels.estimate(memory, AT, words, planes, step, base, out, GROUP), check, List.of(out));
    }

    Trial estimateNodes(Inputs in) {
        int words = Codes.LINE * (1 + in.size % 5);
        long[] nodes = in.random.longs(2 + in.size % 11, 0, 6).toArray();
        int[] fieldBits =
                List.of(new int[] {4, 4, 4, 4}, new int[] {3, 3, 2, 2, 2, 2, 2}).get(in.size % 2);
        int[] codes = in.size % 7 == 0
                ? IntStream.generate(() -> -1).limit(6L * words).toArray()
                : in.random.ints(6L * words).toArray();
        short[] query = new short[2 * words * fieldBits.length];
        for (int at = 0; at < query.length; at++) {
            query[at] = (short) (in.size % 7 == 0 ? 127 : in.random.nextInt(-127, 128));
        }
        short[] multipliers = query.clone();
        Codes.toMultipliers(multipliers, words, fieldBits);
        float[] factors = in.floats(12);
        for (int i = 0; i < factors.length; i++) {
            codes[(i / 2 + 1) * words - 2 + i % 2] = Float.floatToRawIntBits(factors[i]);
        }
        MemorySegment memory = stored(codes).asSlice(AT);
        float[] out = new float[nodes.length + Codes.LINE];
        Runnable check = () -> {
            for (int i = 1; i < nodes.length; i++) {
                int node = (int) nodes[i];
                double sum = 0;
                for (int lane = 0; lane < 2 * words; lane++) {
                    int fields = codes[node * words + lane / 2] >>> (16 * (lane % 2));
                    for (int field = 0; field < fieldBits.length; fields >>>= fieldBits[field++]) {
                        sum += (double) query[2 * words * field + lane] * (fields & ((1 << fieldBits[field]) - 1));
                    }
                }
                assertNear(out[i - 1], factors[2 * node + 1] + factors[2 * node] * (3 + sum / 256), 1e-4 * words);
            }
        };
        return new Trial(
                () -> kernels.estimateNodes(
                        memory, words, nodes, 1, nodes.length, multipliers, fieldBits, 3, 1 / 256f, out),
                check,
                List.of(out));
    }

    private static int words(Inputs in) {
        return 1 + (in.size - 1) % Codes.MAX_WORDS;
    }

    private static float[] bfloats(Inputs in) {
        float[] values = in.floats(GROUP);
        for (int i = 0; i < values.length; i++) {
            values[i] = Float.intBitsToFloat(Float.floatToRawIntBits(values[i]) & 0xFFFF0000);
        }
        return values;
    }

    private static int sign(int word, int bit) {
        return (word >>> bit & 1) == 1 ? 1 : -1;
    }

    private static int level(int[] planes, int dimension) {
        int level = 0;
        for (int plane = 0; plane < PLANES; plane++) {
            level += sign(planes[dimension / 32 * PLANES + plane], dimension % 32) << plane;
        }
        return level;
    }
}
