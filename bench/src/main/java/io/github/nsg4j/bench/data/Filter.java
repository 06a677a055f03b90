package io.github.nsg4j.bench.data;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A seeded choice of the share of rows that a search may return. A share of 1 is no filter. */
public record Filter(double share, Kind kind) {
    /** How the passing rows are chosen. */
    public enum Kind {
        /** Evenly over the data. */
        RANDOM,
        /** Whole clusters, so that the passing rows lie far from most queries. */
        CLUSTER
    }

    private static final long SEED = 2;
    private static final int MOST_CLUSTERS = 256;
    private static final int LEAST_CLUSTER_ROWS = 50;

    /** Checks the share. */
    public Filter {
        if (!(share > 0 && share <= 1)) {
            throw new IllegalArgumentException(
                    "a filter is the share of rows that pass, above 0 and at most 1, not " + share);
        }
    }

    /** Whether some rows fail. */
    public boolean isActive() {
        return share < 1;
    }

    /** The passing rows: at least one. */
    BitSet rows(DataSet data, Cache cache) throws IOException {
        int count = data.rows().length;
        BitSet passing = new BitSet(count);
        if (!isActive()) {
            passing.set(0, count);
            return passing;
        }
        int[] ranks = ranks(kind, data, cache);
        long limit = Math.max(1, Math.round(share * count));
        IntStream.range(0, count).filter(row -> ranks[row] < limit).forEach(passing::set);
        return passing;
    }

    /** Each row's place in the order of one kind. A filter that passes n rows passes those with a rank below n. */
    public static int[] ranks(Kind kind, DataSet data, Cache cache) throws IOException {
        double[] order = kind == Kind.RANDOM
                ? Arrays.stream(shuffled(data.rows().length)).asDoubleStream().toArray()
                : cache.numbers(
                        data.rowsKey().derive("clusters", CodeVersion.ofClass(Filter.class)), () -> byCluster(data));
        int[] ranks = new int[order.length];
        for (int rank = 0; rank < order.length; rank++) {
            ranks[(int) order[rank]] = rank;
        }
        return ranks;
    }

    private static int[] shuffled(int count) {
        SplittableRandom random = new SplittableRandom(SEED);
        int[] order = new int[count];
        for (int row = 0; row < count; row++) {
            int other = random.nextInt(row + 1);
            order[row] = order[other];
            order[other] = row;
        }
        return order;
    }

    /** Orders rows by their nearest of some random rows, then by their distance from it. */
    private static double[] byCluster(DataSet data) {
        float[][] rows = data.rows();
        int[] centres =
                Arrays.copyOf(shuffled(rows.length), Math.clamp(rows.length / LEAST_CLUSTER_ROWS, 1, MOST_CLUSTERS));
        int[][] nearest = ExactSearch.nearest(data, rows, centres, 1);
        double[] distances = new double[rows.length];
        Arrays.parallelSetAll(distances, row -> data.distance(rows[row], nearest[row][0]));
        int[] rank = new int[rows.length];
        for (int i = 0; i < centres.length; i++) {
            rank[centres[i]] = i;
        }
        return IntStream.range(0, rows.length)
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(row -> rank[nearest[row][0]])
                        .thenComparingDouble(row -> distances[row]))
                .mapToDouble(row -> row)
                .toArray();
    }

    @Override
    public String toString() {
        String percent =
                BigDecimal.valueOf(share).movePointRight(2).stripTrailingZeros().toPlainString();
        return isActive() ? percent + (kind == Kind.RANDOM ? "% at random" : "% by cluster") : "no filter";
    }
}
