package io.github.nsg4j.graph;

import static io.github.nsg4j.kernels.Kernels.DISTANCES;

import io.github.nsg4j.Metric;
import java.util.Arrays;

/**
 * How a segment's vectors are prepared for arithmetic. A vector is first normalised: brought to unit length under
 * cosine, and otherwise multiplied by a power of two that keeps squares within a float's range. The mean and the grid
 * are in those units.
 */
public final class Space {
    /** No coordinate of a point passes this, so that no sum of squares overflows. */
    private static final float LARGEST = 1e15f;

    private final Metric metric;
    private final float scale;
    private final float[] mean;
    private final Grid grid;
    private final int codeWords;
    private final long seed;
    private final Rotation rotation;

    public Space(Metric metric, float scale, float[] mean, Grid grid, int codeWords, long seed) {
        this.metric = metric;
        this.scale = scale;
        this.mean = mean;
        this.grid = grid;
        this.codeWords = codeWords;
        this.seed = seed;
        rotation = new Rotation(width(), seed);
    }

    /** The space of a segment that keeps only floats. */
    public static Space plain(Metric metric, int dimension) {
        float[] zeros = new float[dimension];
        return new Space(metric, 1, zeros, new Grid(zeros, zeros, false), 0, 0);
    }

    /** Whether a sum of squares kept its precision: it neither overflowed nor came near underflow. */
    public static boolean inRange(float squares) {
        return squares > 1e-28f && squares < 1e32f;
    }

    public static double length(float[] vector, int dimension) {
        float squares = DISTANCES.sumOfSquares(vector, dimension);
        if (inRange(squares)) {
            return Math.sqrt(squares);
        }
        double wideSquares = 0;
        for (int d = 0; d < dimension; d++) {
            wideSquares += (double) vector[d] * vector[d];
        }
        return Math.sqrt(wideSquares);
    }

    /** Writes the vector at unit length, and returns the length that it had. Zeros stay zeros. */
    public static double toUnit(float[] vector, int dimension, float[] out) {
        double length = length(vector, dimension);
        if (inRange((float) (length * length))) {
            multiply(vector, dimension, (float) (1 / length), out);
            return length;
        }
        for (int d = 0; d < dimension; d++) {
            out[d] = length == 0 ? 0 : (float) (vector[d] / length);
        }
        return length;
    }

    public static void multiply(float[] vector, int dimension, float factor, float[] out) {
        for (int d = 0; d < dimension; d++) {
            out[d] = vector[d] * factor;
        }
    }

    public static void subtract(float[] vector, float[] amounts, float[] out) {
        for (int d = 0; d < amounts.length; d++) {
            out[d] = vector[d] - amounts[d];
        }
    }

    public static void normalise(Metric metric, float scale, float[] vector, int dimension, float[] out) {
        if (metric == Metric.COSINE) {
            toUnit(vector, dimension, out);
        } else {
            multiply(vector, dimension, scale, out);
        }
    }

    public void normalise(float[] vector, float[] out) {
        normalise(metric, scale, vector, dimension(), out);
    }

    /** Overwrites a row with its point, or writes that to the spare array, and returns which. It is normalised, centred and rotated. */
    public float[] toPoint(float[] row, float[] spare) {
        normalise(row, row);
        for (int d = 0; d < mean.length; d++) {
            row[d] = Math.max(-LARGEST, Math.min(LARGEST, row[d] - mean[d]));
        }
        Arrays.fill(row, mean.length, width(), 0);
        return rotation.apply(row, spare);
    }

    /** A distance in normalised units: squared, or under the inner product for the query at unit length. */
    public float toScore(float distance, double queryLength) {
        double scaled = (double) distance * scale;
        return (float)
                switch (metric) {
                    case L2 -> scaled * Math.abs(scaled);
                    case COSINE -> 2.0 * distance;
                    case HAMMING -> distance;
                    case DOT -> queryLength > 0 ? scaled / queryLength : Double.POSITIVE_INFINITY;
                };
    }

    /** The same space under another metric, whose edges have codes of this many words. */
    public Space with(Metric other, int otherCodeWords) {
        return new Space(other, scale, mean, grid, otherCodeWords, seed);
    }

    public Metric metric() {
        return metric;
    }

    public int dimension() {
        return mean.length;
    }

    /** The coordinates of a rotated vector. Codes take the signs of the first {@code 32 * codeWords()}. */
    public int width() {
        return Math.max(grid.width(), Grid.widthFor(Integer.SIZE * codeWords));
    }

    public float scale() {
        return scale;
    }

    public float[] mean() {
        return mean;
    }

    public Grid grid() {
        return grid;
    }

    public int codeWords() {
        return codeWords;
    }

    public long seed() {
        return seed;
    }

    public Rotation rotation() {
        return rotation;
    }
}
