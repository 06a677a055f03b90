package io.github.nsg4j.bench.data;

import io.github.nsg4j.Metric;
import java.util.stream.IntStream;

/**
 * Rows to index and queries to ask, on the heap. A row's id is its position. Nothing may change the arrays.
 */
public final class DataSet {
    private final float[][] rows;
    private final float[][] queries;
    private final int[][] neighbours;
    private final Metric metric;
    private final Cache.Key rowsKey;
    private final Cache.Key queriesKey;

    DataSet(
            float[][] rows,
            float[][] queries,
            int[][] neighbours,
            Metric metric,
            Cache.Key rowsKey,
            Cache.Key queriesKey) {
        this.rows = rows;
        this.queries = queries;
        this.neighbours = neighbours;
        this.metric = metric;
        this.rowsKey = rowsKey.derive(metric.name(), "");
        this.queriesKey = this.rowsKey.derive(queriesKey.identity(), queriesKey.version());
    }

    /** The rows. */
    public float[][] rows() {
        return rows;
    }

    /** The queries. */
    public float[][] queries() {
        return queries;
    }

    /** The values in a row. */
    public int dimension() {
        return rows[0].length;
    }

    /** How distance is measured. */
    public Metric metric() {
        return metric;
    }

    /** Identifies the rows and the metric, which is all that an index depends on. */
    public Cache.Key rowsKey() {
        return rowsKey;
    }

    Cache.Key queriesKey() {
        return queriesKey;
    }

    /** The neighbours that the file claims for each query; often none. */
    int[][] neighbours() {
        return neighbours;
    }

    /** The distance in double precision, by no engine's code. */
    double distance(float[] query, int row) {
        float[] vector = rows[row];
        return switch (metric) {
            case L2 -> Math.sqrt(squaredDistance(query, vector));
            case HAMMING -> squaredDistance(query, vector);
            case DOT -> -dot(query, vector);
            case COSINE -> 1 - dot(query, vector) / (length(query) * length(vector));
        };
    }

    /** The length of the longest row. */
    public double longestRow() {
        return IntStream.range(0, rows.length)
                .mapToDouble(row -> length(rows[row]))
                .max()
                .orElseThrow();
    }

    /** A vector's Euclidean length. */
    public static double length(float[] vector) {
        return Math.sqrt(dot(vector, vector));
    }

    private static double dot(float[] a, float[] b) {
        double sum = 0;
        for (int d = 0; d < a.length; d++) {
            sum += (double) a[d] * b[d];
        }
        return sum;
    }

    private static double squaredDistance(float[] a, float[] b) {
        double sum = 0;
        for (int d = 0; d < a.length; d++) {
            double difference = (double) a[d] - b[d];
            sum += difference * difference;
        }
        return sum;
    }
}
