package io.github.nsg4j.graph;

import static io.github.nsg4j.kernels.Kernels.CODES;

import java.util.Random;

/** A seeded orthogonal map that spreads any vector evenly over its coordinates: rounds of sign flips and Hadamard. */
public final class Rotation {
    private static final float KEEPS_LENGTH = 1 / 8f;

    private final int width;
    private final float[][] signs;

    /** The width is a multiple of 64. */
    Rotation(int width, long seed) {
        this.width = width;
        // Each round lets a coordinate draw on four times as many runs of 16.
        int rounds = 2;
        for (int reach = 256; reach < width; reach *= 4) {
            rounds++;
        }
        // The algorithm of Random is fixed by its specification, so stored indexes keep their rotation.
        Random random = new Random(seed);
        signs = new float[rounds][width];
        for (float[] round : signs) {
            for (int d = 0; d < width; d++) {
                round[d] = random.nextBoolean() ? KEEPS_LENGTH : -KEEPS_LENGTH;
            }
        }
    }

    /** Rotates the values, overwriting both arrays, and returns the one that holds the result. */
    public float[] apply(float[] values, float[] spare) {
        float[] from = values;
        float[] to = spare;
        for (float[] round : signs) {
            CODES.mix(from, round, width, to);
            float[] written = to;
            to = from;
            from = written;
        }
        return from;
    }
}
