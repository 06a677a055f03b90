package io.github.nsg4j.kernels;

import static io.github.nsg4j.kernels.LittleEndian.FLOAT;

import java.lang.foreign.MemorySegment;

/** Sketches in plain loops. */
final class ScalarSketches implements Sketches {
    /** The series of (2 − 2 cos x) / x² in x². It is close up to a right angle, and positive beyond. */
    static final float CHORD_2 = -1 / 12f;

    static final float CHORD_4 = 1 / 360f;

    @Override
    public void sketch(
            float[] centre,
            int coordinates,
            MemorySegment floats,
            long at,
            int levels,
            float spacing,
            int[] sketches,
            int position) {
        int word = position;
        for (int first = 0; first < coordinates; first += Integer.SIZE) {
            float threshold = (1 - levels) * spacing / 2;
            for (int level = 0; level < levels; level++, threshold += spacing, word += GROUP) {
                int bits = 0;
                for (int d = first; d < first + Integer.SIZE; d++) {
                    bits |= (floats.get(FLOAT, at + 4L * d) - centre[d] > threshold ? 1 : 0) << d;
                }
                sketches[word] = bits;
            }
        }
    }

    @Override
    public void lower(int[] sketches, float[] lengths, float radiansABit, int from, int end, int[] least) {
        int own = Sketches.position(from);
        for (int i = from + 1; i < end; i++) {
            int other = Sketches.position(i);
            int differing = 0;
            for (int word = 0; word < WORDS * GROUP; word += GROUP) {
                differing += Integer.bitCount(sketches[own + word] ^ sketches[other + word]);
            }
            float angle = differing * radiansABit;
            float square = angle * angle;
            float chord = square * (1 + square * (CHORD_2 + square * CHORD_4));
            float gap = lengths[i] - lengths[from];
            int bits = Float.floatToRawIntBits(gap * gap + lengths[i] * lengths[from] * chord);
            least[i] = Math.min(least[i], bits);
        }
    }
}
