package io.github.nsg4j.evaltools;

import java.util.SplittableRandom;

/**
 * A seeded, endless stream of synthetic vectors shaped like embeddings: overlapping clusters near a subspace of few
 * dimensions. Draw rows and queries from the same instance, so that they share the clusters. Not thread-safe.
 */
public final class SyntheticVectors {
    private static final int LATENT_DIMENSION = 24;
    private static final int CLUSTERS = 100;
    private static final float NOISE = 0.05f;

    private final int dimension;
    private final SplittableRandom random;
    private final float[][] axes;
    private final float[][] centres;

    /** Starts the stream that {@code dimension} and {@code seed} determine. */
    public SyntheticVectors(int dimension, long seed) {
        if (dimension < 1) {
            throw new IllegalArgumentException("the dimension must be at least 1, not " + dimension);
        }
        this.dimension = dimension;
        random = new SplittableRandom(seed);
        axes = new float[LATENT_DIMENSION][];
        for (int i = 0; i < axes.length; i++) {
            axes[i] = gaussian(dimension, (float) Math.sqrt(1.0 / LATENT_DIMENSION));
        }
        centres = new float[CLUSTERS][];
        for (int i = 0; i < centres.length; i++) {
            centres[i] = gaussian(LATENT_DIMENSION, 0.7f);
        }
    }

    /** Returns the next vector. */
    public float[] next() {
        float[] centre = centres[random.nextInt(CLUSTERS)];
        float[] vector = gaussian(dimension, NOISE);
        for (int i = 0; i < LATENT_DIMENSION; i++) {
            float weight = centre[i] + (float) random.nextGaussian();
            float[] axis = axes[i];
            for (int j = 0; j < dimension; j++) {
                vector[j] += weight * axis[j];
            }
        }
        return vector;
    }

    /** Returns the next {@code rows} vectors. */
    public float[][] next(int rows) {
        float[][] vectors = new float[rows][];
        for (int row = 0; row < rows; row++) {
            vectors[row] = next();
        }
        return vectors;
    }

    private float[] gaussian(int length, float deviation) {
        float[] values = new float[length];
        for (int i = 0; i < length; i++) {
            values[i] = deviation * (float) random.nextGaussian();
        }
        return values;
    }
}
