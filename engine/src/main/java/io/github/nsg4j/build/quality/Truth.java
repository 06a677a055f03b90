package io.github.nsg4j.build.quality;

import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.graph.Vectors;
import io.github.nsg4j.search.ExactBatch;
import java.util.Arrays;

/** Exact answers, against which a graph is judged. */
final class Truth {
    private Truth() {}

    /** This many nodes, evenly spread, or all if there are fewer. */
    static int[] sample(int nodes, int wanted) {
        int[] sampled = new int[Math.min(nodes, wanted)];
        Arrays.setAll(sampled, i -> (int) ((2L * i + 1) * nodes / (2L * sampled.length)));
        return sampled;
    }

    static float[][] vectorsOf(Vectors vectors, int[] nodes) {
        float[][] rows = new float[nodes.length][vectors.space().dimension()];
        for (int i = 0; i < nodes.length; i++) {
            vectors.read(vectors.rowMap().firstRow(nodes[i]), rows[i]);
        }
        return rows;
    }

    /** For each query, its k nearest rows, {@link io.github.nsg4j.search.queue.Scored}, nearest first. */
    static long[][] nearest(Vectors vectors, float[][] queries, int k, Workers workers) {
        long[][] nearest = new long[queries.length][];
        workers.forEach(Math.ceilDiv(queries.length, ExactBatch.SIZE), 1, () -> batch -> {
            int from = batch * ExactBatch.SIZE;
            float[][] some = Arrays.copyOfRange(queries, from, Math.min(queries.length, from + ExactBatch.SIZE));
            System.arraycopy(ExactBatch.nearest(vectors, some, k), 0, nearest, from, some.length);
        });
        return nearest;
    }
}
