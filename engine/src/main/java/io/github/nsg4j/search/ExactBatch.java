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
        Scan[] scans = new Scan[queries.length];
        for (int q = 0; q < queries.length; q++) {
            Scorer scorer = new Scorer();
            scorer.prepare(vectors, queries[q]);
            rankings[q] = new Ranking(scorer);
            rankings[q].reset(vectors, k, null, Float.POSITIVE_INFINITY);
            scans[q] = new Scan(scorer, rankings[q], new Deadline());
            scans[q].begin(vectors.rowMap(), Float.POSITIVE_INFINITY);
        }
        int nodes = vectors.rowMap().nodes();
        int stretch = Math.max(16, STRETCH_BYTES / vectors.space().grid().width());
        for (long from = 0; from < nodes; from += stretch) {
            for (Scan scan : scans) {
                scan.range((int) from, (int) Math.min(nodes, from + stretch), null);
            }
        }
        long[][] nearest = new long[queries.length][];
        for (int q = 0; q < queries.length; q++) {
            scans[q].rankKept();
            nearest[q] = new long[rankings[q].finish()];
            for (int rank = 0; rank < nearest[q].length; rank++) {
                nearest[q][rank] = rankings[q].get(rank);
            }
        }
        return nearest;
    }
}
