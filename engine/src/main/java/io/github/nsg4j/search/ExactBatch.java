package io.github.nsg4j.search;

import io.github.nsg4j.graph.Vectors;

/** Exact search for several queries at once: each stretch of vectors is read from memory once for them all. */
public final class ExactBatch {
    /** A good number of queries for one call. */
    public static final int SIZE = 16;

    private static final int STRETCH_BYTES = 16 << 10;

    private ExactBatch() {}

    /** Returns each query's nearest {@link Scored} rows, nearest first. */
    public static long[][] nearest(Vectors vectors, float[][] queries, int k) {
        Ranking[] rankings = new Ranking[queries.length];
        for (int q = 0; q < queries.length; q++) {
            Scorer scorer = new Scorer();
            scorer.prepare(vectors, queries[q]);
            rankings[q] = new Ranking(scorer, new Deadline());
            rankings[q].reset(vectors, k, null, Float.POSITIVE_INFINITY);
        }
        int nodes = vectors.rowMap().nodes();
        int stretch = Math.max(16, STRETCH_BYTES / vectors.space().grid().width());
        for (long from = 0; from < nodes; from += stretch) {
            for (Ranking ranking : rankings) {
                ranking.scan((int) from, (int) Math.min(nodes, from + stretch));
            }
        }
        long[][] nearest = new long[queries.length][];
        for (int q = 0; q < queries.length; q++) {
            nearest[q] = new long[rankings[q].finish()];
            for (int rank = 0; rank < nearest[q].length; rank++) {
                nearest[q][rank] = rankings[q].get(rank);
            }
        }
        return nearest;
    }
}
