package io.github.nsg4j.graph;

import io.github.nsg4j.kernels.Distances;

/** The 8-bit form of vectors: in each dimension, a level stands for low + level · step. */
public final class Grid {
    /** The top level of a grid that rounds. The one above it marks a vector that lies off the grid. */
    public static final int TOP_LEVEL = 254;

    public static final byte OFF_GRID = (byte) 255;

    private final float[] low;
    private final float[] step;
    private final float[] negatedSteps;
    private final boolean lossless;
    private final float noise;
    private final float worstError;

    /** A lossless grid holds whole numbers with a step of one. */
    public Grid(float[] low, float[] step, boolean lossless) {
        this.low = low;
        this.step = step;
        this.lossless = lossless;
        negatedSteps = new float[widthFor(low.length)];
        double squares = 0;
        double fourths = 0;
        for (int d = 0; d < step.length; d++) {
            negatedSteps[d] = -step[d];
            double square = (double) step[d] * step[d];
            squares += square;
            fourths += square * square;
        }
        // Vectors differ most along the dimensions with the widest steps, so those weigh most.
        noise = lossless || squares == 0 ? 0 : (float) Math.sqrt(fourths / squares / 12);
        worstError = lossless ? 0 : (float) Math.sqrt(squares) * 0.501f;
    }

    /** The bytes that a vector of this dimension takes. */
    public static int widthFor(int dimension) {
        return Math.ceilDiv(dimension, Distances.CHUNK) * Distances.CHUNK;
    }

    public int width() {
        return negatedSteps.length;
    }

    public float[] low() {
        return low;
    }

    public float[] step() {
        return step;
    }

    public float[] negatedSteps() {
        return negatedSteps;
    }

    public boolean lossless() {
        return lossless;
    }

    /** The standard deviation of the rounding error along a typical direction. */
    public float noise() {
        return noise;
    }

    /** The furthest that rounding can move a vector. */
    public float worstError() {
        return worstError;
    }

    /** Rounds a normalised vector to its levels. */
    public void quantise(float[] vector, byte[] out) {
        boolean fits = true;
        for (int d = 0; d < low.length; d++) {
            float level = (vector[d] - low[d]) / (step[d] + Float.MIN_NORMAL) + 0.5f;
            fits &= level >= 0 && level < TOP_LEVEL + 1;
            out[Distances.bytePosition(d)] = (byte) (int) level;
        }
        if (!fits && !lossless) {
            out[0] = OFF_GRID;
        }
    }
}
