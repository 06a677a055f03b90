package io.github.nsg4j.build.quality;

import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.search.Calibration;
import io.github.nsg4j.search.Searcher;
import io.github.nsg4j.search.VectorIndex;
import io.github.nsg4j.search.queue.Scored;
import java.util.Arrays;

/** Finds how much looser or stricter than usual a segment's walks may be for the user's own queries. */
public final class Recalibration {
    private static final int[] KS = {1, 10, 100};
    private static final double[] RECALLS = {0.9, 0.95, 0.99};
    private static final float MOST_LEEWAY = 4;
    private static final float LEAST_LEEWAY = 1 / 64f;

    private final VectorIndex index;
    private final float[][] queries;
    private final Workers workers;
    private final long[][] truth;

    private Recalibration(VectorIndex index, float[][] queries, Workers workers) {
        this.index = index;
        this.queries = queries;
        this.workers = workers;
        truth = Truth.nearest(index.nsg().vectors(), queries, KS[KS.length - 1], workers);
    }

    /** Either change takes evidence: stricter if recall fell short, looser only if it clearly holds. */
    public static Calibration on(VectorIndex index, float[][] queries, Workers workers) {
        Recalibration trials = new Recalibration(index, queries, workers);
        float leeway = 1;
        while (leeway > 0 && !trials.holds(leeway, leeway < 1)) {
            leeway = leeway > LEAST_LEEWAY ? leeway / 2 : 0;
        }
        while (leeway >= 1 && leeway < MOST_LEEWAY && trials.holds(2 * leeway, true)) {
            leeway *= 2;
        }
        return index.calibration().withLeeway(leeway);
    }

    /** With a margin, the misses count two standard errors higher, and above a leeway of one a lost query more. */
    private boolean holds(float leeway, boolean withMargin) {
        VectorIndex tried =
                index.withCalibration(index.calibration().withLeeway(leeway).toBytes());
        for (int k : KS) {
            for (double recall : RECALLS) {
                double[] missed = missedShares(tried, SearchOptions.top(k).withRecall(recall));
                double squares =
                        Arrays.stream(missed).map(share -> share * share).sum();
                double margin = withMargin ? 2 * Math.sqrt(squares) + (leeway > 1 ? 1 : 0) : 0;
                if (Arrays.stream(missed).sum() + margin > (1 - recall) * queries.length) {
                    return false;
                }
            }
        }
        return true;
    }

    /** A row as near as the true k-th counts as found. */
    private double[] missedShares(VectorIndex tried, SearchOptions options) {
        double[] missed = new double[queries.length];
        workers.forEach(queries.length, 16, () -> {
            Searcher searcher = new Searcher();
            return query -> {
                int wanted = Math.min(options.k(), truth[query].length);
                float kth = Scored.distance(truth[query][wanted - 1]);
                int found = searcher.search(tried, queries[query], options, null, Float.POSITIVE_INFINITY);
                int hits = 0;
                while (hits < Math.min(found, wanted) && searcher.distance(hits) <= kth) {
                    hits++;
                }
                missed[query] = (double) (wanted - hits) / wanted;
            };
        });
        return missed;
    }
}
