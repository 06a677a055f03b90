package io.github.nsg4j.build;

import io.github.nsg4j.search.ExactBatch;
import io.github.nsg4j.search.Scored;
import io.github.nsg4j.segment.Nsg;
import io.github.nsg4j.segment.Vectors;
import java.util.concurrent.atomic.AtomicInteger;

/** The paper's measure of a graph: how many nodes link to their true nearest neighbour. */
final class NearestNeighbourShare {
    /** Enough for the node itself and for neighbours that tie. */
    private static final int NEAREST = 8;

    private NearestNeighbourShare() {}

    static double of(Nsg nsg, int wanted) {
        Vectors vectors = nsg.vectors().onePerNode();
        int nodes = nsg.edges().nodes();
        int samples = Math.min(wanted, nodes);
        AtomicInteger linked = new AtomicInteger();
        Workers workers = new Workers(Runtime.getRuntime().availableProcessors(), (_, _, _) -> {}, "");
        workers.forEach(Math.ceilDiv(samples, ExactBatch.SIZE), 1, () -> batch -> {
            int[] sampled = new int[Math.min(ExactBatch.SIZE, samples - batch * ExactBatch.SIZE)];
            float[][] queries = new float[sampled.length][vectors.space().dimension()];
            for (int i = 0; i < sampled.length; i++) {
                sampled[i] = (int) ((long) (batch * ExactBatch.SIZE + i) * nodes / samples);
                vectors.read(vectors.rowMap().firstRow(sampled[i]), queries[i]);
            }
            long[][] nearest = ExactBatch.nearest(vectors, queries, NEAREST);
            for (int i = 0; i < sampled.length; i++) {
                linked.addAndGet(linksToNearest(nsg, sampled[i], nearest[i]) ? 1 : 0);
            }
        });
        return (double) linked.get() / samples;
    }

    private static boolean linksToNearest(Nsg nsg, int node, long[] nearest) {
        int[] neighbours = new int[nsg.edges().slots()];
        int degree = nsg.edges().read(node, neighbours);
        float least = Float.POSITIVE_INFINITY;
        for (long scored : nearest) {
            int other = nsg.vectors().rowMap().node(Scored.index(scored));
            if (other != node && Scored.distance(scored) <= least) {
                least = Scored.distance(scored);
                for (int slot = 0; slot < degree; slot++) {
                    if (neighbours[slot] == other) {
                        return true;
                    }
                }
            }
        }
        return nsg.edges().nodes() == 1;
    }
}
