package io.github.nsg4j.build.quality;

import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.search.queue.Scored;
import java.util.stream.IntStream;

/** The paper's measure of a graph: how many nodes link to their true nearest neighbour. */
public final class NearestNeighbourShare {
    /** Enough for the node itself and for neighbours that tie. */
    private static final int NEAREST = 8;

    private NearestNeighbourShare() {}

    public static double of(Nsg nsg, int wanted) {
        int[] sampled = Truth.sample(nsg.edges().nodes(), wanted);
        Workers workers = Workers.silent(Runtime.getRuntime().availableProcessors());
        long[][] nearest =
                Truth.nearest(nsg.vectors().onePerNode(), Truth.vectorsOf(nsg.vectors(), sampled), NEAREST, workers);
        return IntStream.range(0, sampled.length)
                        .filter(i -> linksToNearest(nsg, sampled[i], nearest[i]))
                        .count()
                / (double) sampled.length;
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
