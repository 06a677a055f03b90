package io.github.nsg4j.kernels;

import static io.github.nsg4j.kernels.Inputs.AT;
import static io.github.nsg4j.kernels.Inputs.assertNear;
import static io.github.nsg4j.kernels.Inputs.square;
import static io.github.nsg4j.kernels.Inputs.stored;
import static io.github.nsg4j.kernels.Sketches.GROUP;
import static io.github.nsg4j.kernels.Sketches.WORDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;

/** A trial of each sketch kernel. */
record SketchTrials(Sketches kernels) {
    Trial sketch(Inputs in) {
        int coordinates = 64 * (1 + in.size % 8);
        int levels = Integer.SIZE * WORDS / coordinates;
        float spacing = 0.25f * (1 + in.size % 3);
        int position = Sketches.position(in.size % (2 * GROUP));
        float[] centre = in.floats(coordinates);
        float[] point = in.floats(coordinates);
        MemorySegment memory = stored(point);
        int[] sketches = in.random.ints(2L * GROUP * WORDS).toArray();
        int[] expected = sketches.clone();
        for (int d = 0; d < coordinates; d++) {
            for (int level = 0; level < levels; level++) {
                int at = position + GROUP * (d / 32 * levels + level);
                boolean above = point[d] - centre[d] > spacing * (level - (levels - 1) / 2.0);
                expected[at] = above ? expected[at] | 1 << d % 32 : expected[at] & ~(1 << d % 32);
            }
        }
        return new Trial(
                () -> kernels.sketch(centre, coordinates, memory, AT, levels, spacing, sketches, position),
                () -> assertThat(sketches).isEqualTo(expected),
                List.of(sketches));
    }

    Trial lower(Inputs in) {
        int count = Math.min(in.size, 300);
        int from = in.random.nextInt(count);
        int end = in.random.nextInt(from, count) + 1;
        int[] sketches = in.random.ints((long) Sketches.padded(count) * WORDS).toArray();
        float[] lengths = new float[Sketches.padded(count)];
        int[] before = new int[lengths.length];
        for (int i = 0; i < lengths.length; i++) {
            lengths[i] = in.random.nextFloat(1, 2);
            before[i] = Float.floatToRawIntBits(in.random.nextFloat(4));
        }
        float radiansABit = in.random.nextFloat(0.001f, 0.005f);
        int[] least = before.clone();
        Runnable check = () -> {
            for (int i = 0; i < least.length; i++) {
                double angle = (double) radiansABit * differing(sketches, from, i);
                double squared =
                        square(lengths[i]) + square(lengths[from]) - 2 * Math.cos(angle) * lengths[i] * lengths[from];
                double held = Float.intBitsToFloat(before[i]);
                boolean inRange = i > from && i < end;
                assertNear(
                        Float.intBitsToFloat(least[i]), inRange ? Math.min(held, squared) : held, inRange ? 0.005 : 0);
            }
        };
        return new Trial(() -> kernels.lower(sketches, lengths, radiansABit, from, end, least), check, List.of(least));
    }

    private static int differing(int[] sketches, int a, int b) {
        int[] words = new int[WORDS];
        Arrays.setAll(
                words, w -> sketches[Sketches.position(a) + GROUP * w] ^ sketches[Sketches.position(b) + GROUP * w]);
        return Arrays.stream(words).map(Integer::bitCount).sum();
    }
}
