package io.github.nsg4j.build;

import static io.github.nsg4j.kernels.Kernels.DISTANCES;

import io.github.nsg4j.search.Scored;
import java.util.Arrays;

/**
 * The MRNG rule: take a node's candidates nearest first, and keep each unless one already kept is nearer to it than the
 * node is. For one thread.
 *
 * <p>The rule leaves slots empty that a block would score for free. Relaxed, it goes round again, each time keeping
 * candidates that are a little more occluded, until the slots are full.
 */
final class MrngRule {
    /** For each round, how many times the squared distance to the node may be that to the nearest occluder. */
    final float[] RELAXATIONS = relaxations();

    private static float[] relaxations() {
        String[] p = System.getProperty("relax", "1/1.15/1.35/1.7/3e38").split("/");
        float[] r = new float[p.length];
        for (int i = 0; i < r.length; i++) r[i] = Float.parseFloat(p[i]);
        return r;
    }

    private static final int AT_ONCE = 4;

    private final Rows points;
    private final int cap;
    private final float[] keptPoints;
    private final int[] keptRanks;
    private final float[] four = new float[16];

    /** For each candidate, the squared distance to the nearest kept one before it; zero once it is kept itself. */
    private float[] occlusion = new float[0];

    private int[] compared = new int[0];
    private int kept;

    MrngRule(Rows points, int cap) {
        this.points = points;
        this.cap = cap;
        keptPoints = new float[(cap + AT_ONCE) * points.width()];
        keptRanks = new int[cap + AT_ONCE];
    }

    /**
     * Writes the nodes kept, those of the strict rule first, and returns how many.
     *
     * @param candidates {@link Scored} by squared distance, in ascending order
     */
    int select(long[] candidates, int count, boolean relaxed, int[] out) {
        if (occlusion.length < count) {
            occlusion = new float[2 * count];
            compared = new int[2 * count];
        }
        Arrays.fill(occlusion, 0, count, Float.POSITIVE_INFINITY);
        Arrays.fill(compared, 0, count, 0);
        kept = 0;
        for (int round = 0; round < (relaxed ? RELAXATIONS.length : 1); round++) {
            for (int rank = 0; rank < count && kept < cap; rank++) {
                int node = Scored.index(candidates[rank]);
                // A copy of a kept point is occluded however far the rule is relaxed.
                float clearance = Math.max(Scored.distance(candidates[rank]) / RELAXATIONS[round], Float.MIN_VALUE);
                if (occlusion[rank] >= clearance && isClear(rank, node, clearance)) {
                    points.read(node, keptPoints, kept * points.width());
                    keptRanks[kept] = rank;
                    out[kept++] = node;
                    occlusion[rank] = 0;
                }
            }
        }
        return kept;
    }

    /** Compares a candidate with the kept ones that it has not met, until one occludes it. */
    private boolean isClear(int rank, int node, float clearance) {
        float least = occlusion[rank];
        int next = compared[rank];
        while (next < kept && least >= clearance) {
            if (keptRanks[next] > rank) {
                next++;
                continue;
            }
            DISTANCES.squaredToFour(
                    keptPoints, next * points.width(), points.width(), points.memory(), points.at(node), four);
            for (int i = 0, end = Math.min(AT_ONCE, kept - next); i < end; i++, next++) {
                least = Math.min(least, keptRanks[next] < rank ? four[i] : least);
            }
        }
        occlusion[rank] = least;
        compared[rank] = next;
        return least >= clearance;
    }
}
