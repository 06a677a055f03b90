package io.github.nsg4j.bench.data;

import io.github.nsg4j.Metric;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;

/** Queries for the k nearest passing rows, and the marking of answers. A row that ties with the k-th is right too. */
public final class Workload {
    private static final double TIE = 1e-6;
    /** Cosine distances near 0 are the difference of two floats near 1. */
    private static final double COSINE_TIE = 1e-7;

    private static final int SPOT_CHECKS = 32;

    private final DataSet data;
    private final float[][] queries;
    private final int k;
    private final Filter filter;
    private final BitSet passing;
    private final int passingCount;
    private final int expected;
    private final double[] kthDistances;

    /** Takes the first {@code mostQueries} queries, and finds their truth in the cache, in the file or by brute force. */
    public Workload(DataSet data, int k, Filter filter, int mostQueries, Cache cache) throws IOException {
        if (k < 1 || k > data.rows().length) {
            throw new IllegalArgumentException(
                    "k must be from 1 to the number of rows, " + data.rows().length + ", not " + k);
        }
        this.data = data;
        this.k = k;
        this.filter = filter;
        queries = Arrays.copyOf(data.queries(), Math.min(mostQueries, data.queries().length));
        passing = filter.rows(data, cache);
        passingCount = passing.cardinality();
        expected = Math.min(k, passingCount);
        String what = "true " + k + " nearest for " + queries.length + " queries, " + filter;
        String version = passing.hashCode() + " " + CodeVersion.ofClass(Workload.class);
        kthDistances = cache.numbers(data.queriesKey().derive(what, version), this::truth);
    }

    /** The queries, which nothing may change. */
    public float[][] queries() {
        return queries;
    }

    /** The rows asked for. */
    public int k() {
        return k;
    }

    /** The rows that pass the filter, when there is one. */
    public Optional<BitSet> passing() {
        return filter.isActive() ? Optional.of((BitSet) passing.clone()) : Optional.empty();
    }

    /** The filter as a condition on the {@link Ranks}, when there is one. */
    public Optional<Ranks.Below> condition() {
        return filter.isActive() ? Optional.of(new Ranks.Below(filter.kind().name(), passingCount)) : Optional.empty();
    }

    /** The mean share of the true nearest among each query's answer. A repeated or rejected row earns nothing. */
    public double recall(int[][] answers) {
        long right = 0;
        for (int q = 0; q < queries.length; q++) {
            float[] query = queries[q];
            double limit = withTies(kthDistances[q]);
            right += Arrays.stream(answers[q])
                    .limit(k)
                    .distinct()
                    .filter(row -> passing.get(row) && data.distance(query, row) <= limit)
                    .count();
        }
        return (double) right / expected / queries.length;
    }

    private double withTies(double distance) {
        return distance + TIE * Math.abs(distance) + (data.metric() == Metric.COSINE ? COSINE_TIE : 0);
    }

    private double[] truth() {
        if (filter.isActive() || !fileListsEnough()) {
            return exact(queries);
        }
        double[] claimed = farthest(queries, data.neighbours());
        int gap = Math.ceilDiv(queries.length, SPOT_CHECKS);
        double[] found = exact(IntStream.iterate(0, q -> q < queries.length, q -> q + gap)
                .mapToObj(q -> queries[q])
                .toArray(float[][]::new));
        if (IntStream.range(0, found.length).allMatch(i -> claimed[i * gap] <= withTies(found[i]))) {
            return claimed;
        }
        System.err.println(
                "The file's neighbors are not the nearest under " + data.metric() + "; finding the true ones.");
        return exact(queries);
    }

    private boolean fileListsEnough() {
        return data.neighbours().length >= queries.length
                && Arrays.stream(data.neighbours())
                        .allMatch(list -> Arrays.stream(list)
                                        .limit(k)
                                        .filter(row -> row >= 0 && row < data.rows().length)
                                        .distinct()
                                        .count()
                                == k);
    }

    private double[] exact(float[][] some) {
        return farthest(some, ExactSearch.nearest(data, some, passing.stream().toArray(), expected));
    }

    private double[] farthest(float[][] some, int[][] lists) {
        return IntStream.range(0, some.length)
                .mapToDouble(q -> Arrays.stream(lists[q])
                        .limit(expected)
                        .mapToDouble(row -> data.distance(some[q], row))
                        .max()
                        .orElseThrow())
                .toArray();
    }
}
