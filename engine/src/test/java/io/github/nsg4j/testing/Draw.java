package io.github.nsg4j.testing;

import io.github.nsg4j.Metric;
import java.util.Arrays;
import java.util.Collections;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;

/** Seeded matrices, and ways to bend them. */
public final class Draw {
    public static final int QUERIES = 400;
    private static final int LATENT = 12;

    final Random random;

    public Draw(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    public interface Cell {
        double at(int row, int column);
    }

    public static float[][] matrix(int rows, int dimension, Cell cell) {
        float[][] matrix = new float[rows][dimension];
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < dimension; column++) {
                matrix[row][column] = (float) cell.at(row, column);
            }
        }
        return matrix;
    }

    public static float[][] map(float[][] rows, DoubleUnaryOperator change) {
        return matrix(rows.length, rows[0].length, (r, c) -> change.applyAsDouble(rows[r][c]));
    }

    /** Multiplies each row by a factor of its own. */
    public static float[][] stretch(float[][] rows, DoubleSupplier factor) {
        double[] factors = new double[rows.length];
        Arrays.setAll(factors, _ -> factor.getAsDouble());
        return matrix(rows.length, rows[0].length, (r, c) -> rows[r][c] * factors[r]);
    }

    public static float[][] stack(float[][]... parts) {
        return Stream.of(parts).flatMap(Stream::of).toArray(float[][]::new);
    }

    public static float[][] repeat(float[][] rows, int copies) {
        return matrix(rows.length * copies, rows[0].length, (r, c) -> rows[r / copies][c]);
    }

    public float[][] gaussian(int rows, int dimension) {
        return matrix(rows, dimension, (_, _) -> random.nextGaussian());
    }

    /** Rows that fill a subspace of 12 dimensions, about as many as real embeddings do locally. */
    public float[][] embedded(int rows, int dimension) {
        float[][] latent = gaussian(rows, LATENT);
        float[][] axes = gaussian(dimension, LATENT);
        return matrix(rows, dimension, (r, c) -> Oracle.product(latent[r], axes[c]) / Math.sqrt(LATENT));
    }

    /** A cloud around each centre. */
    public float[][] around(float[][] centres, int each, double deviation) {
        return map(repeat(centres, each), value -> value + deviation * random.nextGaussian());
    }

    /** Moves all rows by one random step. */
    public float[][] shift(float[][] rows, double deviation) {
        float[] step = gaussian(1, rows[0].length)[0];
        return matrix(rows.length, step.length, (r, c) -> rows[r][c] + deviation * step[c]);
    }

    public float[][] logNormalLengths(float[][] rows, double deviation) {
        return stretch(rows, () -> Math.exp(deviation * random.nextGaussian()));
    }

    /** Shuffles the rows, and holds some back as queries. */
    public Sample split(float[][] rows, Metric metric) {
        float[][] mixed = rows.clone();
        Collections.shuffle(Arrays.asList(mixed), random);
        return new Sample(Arrays.copyOfRange(mixed, QUERIES, mixed.length), Arrays.copyOf(mixed, QUERIES), metric);
    }

    /** Ordinary data for a metric: loose clusters, of mixed lengths where length is not distance. */
    public Sample ordinary(int rows, int dimension, Metric metric) {
        float[][] centres = gaussian(20, dimension);
        float[][] offsets = embedded(rows + QUERIES, dimension);
        float[][] all = matrix(offsets.length, dimension, (r, c) -> centres[r % centres.length][c] + offsets[r][c]);
        return split(metric == Metric.L2 ? all : logNormalLengths(all, 0.3), metric);
    }
}
