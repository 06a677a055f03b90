package io.github.nsg4j.build.input;

import static io.github.nsg4j.kernels.Kernels.DISTANCES;

import io.github.nsg4j.Metric;
import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.graph.Grid;
import io.github.nsg4j.graph.Space;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntConsumer;

/** Fits a {@link Space} to the bulk of the rows, so that a few outliers cost the rest no precision. */
public final class SpaceFitter {
    private static final int SAMPLE_ROWS = 1024;
    private static final int SAMPLES_AT_ONCE = 32;

    /** A row this many times as far from the mean as nine in ten are is an outlier. */
    private static final double OUTLIER = 4;

    private static final int TRIMMING_ROUNDS = 4;

    private final Rows rows;
    private final Metric metric;
    private final int dimension;
    private final int samples;
    private final Runnable afterReading;
    private double[] mean;
    private double radius = Double.POSITIVE_INFINITY;

    private SpaceFitter(Rows rows, Metric metric, Workers workers) {
        afterReading = workers.afterChunk();
        this.rows = rows;
        this.metric = metric;
        dimension = rows.width();
        samples = Math.min(rows.count(), SAMPLE_ROWS);
        mean = new double[dimension];
    }

    /** The space is Euclidean unless under cosine: among rows with a large product, near ones have like products. */
    public static Space fit(Rows rows, Metric given, int codeWords, long seed, Workers workers) {
        Metric metric = given == Metric.COSINE ? given : Metric.L2;
        SpaceFitter fitter = new SpaceFitter(rows, metric, workers);
        boolean outliers = true;
        for (int round = 0; round < TRIMMING_ROUNDS && outliers; round++) {
            outliers = fitter.trim();
        }
        float scale = fitter.scale();
        Range range = fitter.range(scale, workers);
        if (metric == Metric.L2 && range.fitsBytes()) {
            float[] ones = new float[rows.width()];
            Arrays.fill(ones, 1);
            return new Space(metric, 1, fitter.mean(1), new Grid(range.rawLow, ones, true), codeWords, seed);
        }
        return new Space(metric, scale, fitter.mean(scale), range.grid(), codeWords, seed);
    }

    /** Moves the mean to that of the sampled rows within the radius, and returns whether it may move again. */
    private boolean trim() {
        float[] row = new float[dimension];
        double[] sum = new double[dimension];
        int inside = 0;
        for (int sample = 0; sample < samples; sample++) {
            if (distanceOfSample(sample, row) <= radius) {
                inside++;
                for (int d = 0; d < dimension; d++) {
                    sum[d] += row[d];
                }
            }
        }
        for (int d = 0; d < dimension; d++) {
            sum[d] /= inside;
        }
        mean = sum;
        double[] distances = new double[samples];
        Arrays.setAll(distances, sample -> distanceOfSample(sample, row));
        Arrays.sort(distances);
        radius = OUTLIER * distances[samples * 9 / 10];
        return inside < samples || distances[samples - 1] > radius;
    }

    private double distanceOfSample(int sample, float[] row) {
        rows.read((int) ((long) sample * rows.count() / samples), row, 0);
        if (sample % SAMPLES_AT_ONCE == 0) {
            afterReading.run();
        }
        if (metric == Metric.COSINE) {
            Space.toUnit(row, dimension, row);
        }
        double squares = 0;
        for (int d = 0; d < dimension; d++) {
            squares += (row[d] - mean[d]) * (row[d] - mean[d]);
        }
        return Math.sqrt(squares);
    }

    private float scale() {
        if (metric == Metric.COSINE) {
            return 1;
        }
        double largest = Arrays.stream(mean).map(Math::abs).max().orElseThrow();
        double size = Math.max(radius, 1e-9 * largest);
        return size == 0 ? 1 : Math.scalb(1f, Math.clamp(-Math.getExponent(size), -126, 126));
    }

    private float[] mean(float scale) {
        float[] scaled = new float[dimension];
        for (int d = 0; d < dimension; d++) {
            scaled[d] = (float) (mean[d] * scale);
        }
        return scaled;
    }

    private Range range(float scale, Workers workers) {
        Queue<Range> parts = new ConcurrentLinkedQueue<>();
        workers.forEach(rows.count(), 1024, () -> {
            Range part = new Range(scale);
            parts.add(part);
            return part;
        });
        Range whole = new Range(scale);
        for (Range part : parts) {
            widen(whole.low, whole.high, part.low, part.high);
            widen(whole.rawLow, whole.rawHigh, part.rawLow, part.rawHigh);
            whole.wholeNumbers &= part.wholeNumbers;
        }
        return whole;
    }

    private static void widen(float[] low, float[] high, float[] newLow, float[] newHigh) {
        for (int d = 0; d < low.length; d++) {
            low[d] = Math.min(low[d], newLow[d]);
            high[d] = Math.max(high[d], newHigh[d]);
        }
    }

    /** Each dimension's least and greatest value: normalised over the bulk, and raw while all are whole numbers. */
    private final class Range implements IntConsumer {
        private final float scale;
        private final float[] centre;
        private final float[] row = new float[dimension];
        private final float[] offset = new float[dimension];
        private final float[] low;
        private final float[] high;
        private final float[] rawLow = new float[dimension];
        private final float[] rawHigh = new float[dimension];
        private boolean wholeNumbers = metric == Metric.L2;

        Range(float scale) {
            this.scale = scale;
            centre = mean(scale);
            low = centre.clone();
            high = centre.clone();
            Arrays.fill(rawLow, Float.POSITIVE_INFINITY);
            Arrays.fill(rawHigh, Float.NEGATIVE_INFINITY);
        }

        @Override
        public void accept(int index) {
            rows.read(index, row, 0);
            wholeNumbers = wholeNumbers && allWhole(row);
            if (wholeNumbers) {
                widen(rawLow, rawHigh, row, row);
            }
            Space.normalise(metric, scale, row, dimension, row);
            if (squaredToCentre() <= radius * scale * radius * scale) {
                widen(low, high, row, row);
            }
        }

        private float squaredToCentre() {
            Space.subtract(row, centre, offset);
            return DISTANCES.sumOfSquares(offset, dimension);
        }

        /** Adding and taking away 2²³ · 1.5 rounds. Bits are compared, as -0.0 must come back as it was given. */
        private static boolean allWhole(float[] values) {
            int differing = 0;
            for (float value : values) {
                differing |= Float.floatToRawIntBits(value + 0x1.8p23f - 0x1.8p23f) ^ Float.floatToRawIntBits(value);
            }
            return differing == 0;
        }

        boolean fitsBytes() {
            boolean fits = wholeNumbers;
            for (int d = 0; d < dimension; d++) {
                fits &= rawHigh[d] - rawLow[d] <= 255 && Math.abs(rawLow[d]) <= 255;
            }
            return fits;
        }

        Grid grid() {
            float[] step = new float[dimension];
            for (int d = 0; d < dimension; d++) {
                step[d] = (high[d] - low[d]) / Grid.TOP_LEVEL;
            }
            return new Grid(low, step, false);
        }
    }
}
