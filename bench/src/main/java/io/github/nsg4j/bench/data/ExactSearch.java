package io.github.nsg4j.bench.data;

import io.github.nsg4j.Metric;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.lucene.util.VectorUtil;
import org.apache.lucene.util.hnsw.NeighborQueue;

/** Brute force on all cores. The arithmetic is Lucene's, so that nsg4j does not mark its own work. */
final class ExactSearch {
    /** Queries that share one pass over the rows. */
    private static final int BLOCK = 32;

    private ExactSearch() {}

    /** For each query, the k nearest of the candidate rows, in no order. */
    static int[][] nearest(DataSet data, float[][] queries, int[] candidates, int k) {
        double[] scales = new double[candidates.length];
        Arrays.parallelSetAll(
                scales, i -> data.metric() == Metric.COSINE ? 1 / DataSet.length(data.rows()[candidates[i]]) : 1);
        int[][] nearest = new int[queries.length][];
        IntStream.range(0, Math.ceilDiv(queries.length, BLOCK)).parallel().forEach(block -> {
            int from = block * BLOCK;
            NeighborQueue[] best = new NeighborQueue[Math.min(BLOCK, queries.length - from)];
            Arrays.setAll(best, _ -> new NeighborQueue(k, false));
            for (int i = 0; i < candidates.length; i++) {
                float[] row = data.rows()[candidates[i]];
                for (int q = 0; q < best.length; q++) {
                    float nearness = data.metric() == Metric.L2 || data.metric() == Metric.HAMMING
                            ? -VectorUtil.squareDistance(queries[from + q], row)
                            : (float) (VectorUtil.dotProduct(queries[from + q], row) * scales[i]);
                    best[q].insertWithOverflow(candidates[i], nearness);
                }
            }
            for (int q = 0; q < best.length; q++) {
                nearest[from + q] = best[q].nodes();
            }
        });
        return nearest;
    }
}
