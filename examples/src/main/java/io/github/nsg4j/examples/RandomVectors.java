package io.github.nsg4j.examples;

import java.util.SplittableRandom;

/** Stands in for an embedding model: the same number always gives the same synthetic vector. */
final class RandomVectors {
    static final int DIMENSION = 24;

    private RandomVectors() {}

    static float[] of(long number) {
        SplittableRandom random = new SplittableRandom(number);
        float[] vector = new float[DIMENSION];
        for (int i = 0; i < vector.length; i++) {
            vector[i] = (float) random.nextGaussian();
        }
        return vector;
    }
}
