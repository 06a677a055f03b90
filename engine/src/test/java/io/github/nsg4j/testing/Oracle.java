package io.github.nsg4j.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.github.nsg4j.Hits;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every distance from a sample's queries to its rows, in doubles and plain loops. */
public final class Oracle {
    public static final LongPredicate ALL = _ -> true;

    /** A few roundings of a float. Rows closer together than this are tied. */
    private static final double TIE = 1e-6;

    private static final double REPORTING_SLACK = 10;

    private static final int REMEMBERED = 100;

    private final Map<Integer, int[]> remembered = new ConcurrentHashMap<>();
    private final Sample sample;
    private final double[] lengths;
    private final double[][] distances;

    /** What a run of searches gave: its recall, the share of searches that only walked, and the vectors each read. */
    public record Outcome(double recall, double walked, double computations) {}

    public Oracle(Sample sample) {
        this.sample = sample;
        lengths = Stream.of(sample.rows).mapToDouble(Oracle::length).toArray();
        distances = Stream.of(sample.queries).parallel().map(this::toEveryRow).toArray(double[][]::new);
    }

    public static double product(float[] a, float[] b) {
        double sum = 0;
        for (int d = 0; d < a.length; d++) {
            sum += (double) a[d] * b[d];
        }
        return sum;
    }

    public static double squared(float[] a, float[] b) {
        double sum = 0;
        for (int d = 0; d < a.length; d++) {
            double gap = (double) a[d] - b[d];
            sum += gap * gap;
        }
        return sum;
    }

    private static double length(float[] vector) {
        return Math.sqrt(product(vector, vector));
    }

    private double[] toEveryRow(float[] query) {
        double queryLength = length(query);
        double[] all = new double[lengths.length];
        Arrays.setAll(all, row -> switch (sample.metric) {
            case L2 -> Math.sqrt(squared(query, sample.rows[row]));
            case COSINE -> Math.max(0, 1 - product(query, sample.rows[row]) / queryLength / lengths[row]);
            case HAMMING -> squared(query, sample.rows[row]);
            case DOT -> -product(query, sample.rows[row]);
        });
        return all;
    }

    public double distance(int query, int row) {
        return distances[query][row];
    }

    /** How far float arithmetic may move a distance. */
    public double rounding(int query, int row) {
        double distance = distances[query][row];
        return TIE
                * switch (sample.metric) {
                    case L2 -> distance;
                    case HAMMING -> 0;
                    case COSINE -> distance + Math.sqrt(distance) / 4 + TIE;
                    case DOT -> Math.abs(distance) + length(sample.queries[query]) * lengths[row] / 16;
                };
    }

    /** The k nearest passing rows, with ties to the smaller. */
    public int[] nearest(int query, int k, LongPredicate passes) {
        if (!passes.equals(ALL) || k > REMEMBERED) {
            return findNearest(query, k, passes);
        }
        int[] known = remembered.computeIfAbsent(query, _ -> findNearest(query, REMEMBERED, ALL));
        return Arrays.copyOf(known, Math.min(k, known.length));
    }

    private int[] findNearest(int query, int k, LongPredicate passes) {
        double[] all = distances[query];
        // Adding zero turns -0.0 into 0.0, so that the two tie.
        Comparator<Integer> order =
                Comparator.<Integer>comparingDouble(row -> all[row] + 0.0).thenComparing(row -> row);
        PriorityQueue<Integer> kept = new PriorityQueue<>(order.reversed());
        double limit = Double.POSITIVE_INFINITY;
        for (int row = 0; row < all.length; row++) {
            if (all[row] < limit && passes.test(row)) {
                kept.add(row);
                if (kept.size() > k) {
                    kept.remove();
                    limit = all[kept.element()];
                }
            }
        }
        return kept.stream().sorted(order).mapToInt(row -> row).toArray();
    }

    public Outcome judge(NsgIndex index, SearchOptions options) {
        return judge(index, options, ALL);
    }

    /** Runs every query, and fails unless each gets as many sound hits as it should. A tie with the k-th is found. */
    public Outcome judge(NsgIndex index, SearchOptions options, LongPredicate passes) {
        double found = 0;
        double wanted = 0;
        double walked = 0;
        double computations = 0;
        for (int query = 0; query < distances.length; query++) {
            Hits hits = index.search(sample.queries[query], options);
            int[] truth = nearest(query, options.k(), passes);
            assertThat(hits.size()).as("hits of query %d", query).isEqualTo(truth.length);
            assertSound(query, hits, passes);
            int last = truth[truth.length - 1];
            for (int row : rows(hits)) {
                found += distance(query, row) <= distance(query, last) + rounding(query, last) ? 1 : 0;
            }
            wanted += truth.length;
            // A walk that gave way to a scan has read every row, or every one that passes.
            walked += hits.hops() > 0 && hits.distanceComputations() < sample.rows.length ? 1 : 0;
            computations += (double) hits.distanceComputations();
        }
        return new Outcome(found / wanted, walked / distances.length, computations / distances.length);
    }

    /** Hits are distinct passing rows at their true distances, nearest first, with ties to the smaller id. */
    public void assertSound(int query, Hits hits, LongPredicate passes) {
        BitSet seen = new BitSet();
        for (int i = 0; i < hits.size(); i++) {
            int row = Math.toIntExact(hits.id(i));
            if (seen.get(row) || !passes.test(row)) {
                fail("query %d: row %d is repeated or does not pass", query, row);
            }
            seen.set(row);
            double truth = distance(query, row);
            boolean close = Math.abs(hits.distance(i) - truth) <= REPORTING_SLACK * rounding(query, row);
            if (!close && hits.distance(i) != (float) truth) {
                fail("query %d: row %d lies at %s, not %s", query, row, truth, hits.distance(i));
            }
            if (i > 0 && !(hits.distance(i - 1) < hits.distance(i) || isOrderedTie(query, hits, i))) {
                fail("query %d: hit %d is out of order in %s", query, i, hits);
            }
        }
    }

    /** Distances past a float's range are reported alike, and keep their true order. */
    private boolean isOrderedTie(int query, Hits hits, int i) {
        boolean outOfRange = Float.isInfinite(hits.distance(i)) || Math.abs(hits.distance(i)) < Float.MIN_NORMAL;
        boolean trulyNearer = distance(query, (int) hits.id(i - 1)) < distance(query, (int) hits.id(i));
        return hits.distance(i - 1) == hits.distance(i) && (hits.id(i - 1) < hits.id(i) || (outOfRange && trulyNearer));
    }

    public static int[] rows(Hits hits) {
        return IntStream.range(0, hits.size())
                .map(i -> Math.toIntExact(hits.id(i)))
                .toArray();
    }

    /** The share of about this many rows for which a search at k = 1 finds the row itself, or one as near. */
    public static double selfRecall(Sample sample, NsgIndex index, int tries) {
        int step = Math.ceilDiv(sample.rows.length, tries);
        double zero = sample.metric == Metric.COSINE ? TIE * TIE : 0;
        return IntStream.iterate(0, row -> row < sample.rows.length, row -> row + step)
                .map(row -> index.search(sample.rows[row], 1).distance(0) <= zero ? 1 : 0)
                .average()
                .orElseThrow();
    }
}
