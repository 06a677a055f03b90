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
    static final float[] RELAXATIONS = {1, 1.15f, 1.35f, 1.7f, Float.POSITIVE_INFINITY};

    /** Relaxed, a kept node does not occlude one this many times as far, squared: a tight cluster needs ways out. */
    private static final float NEGLIGIBLE = 64;

    private static final int AT_ONCE = 4;

    private final Rows points;
    private final int cap;
    private final float[] keptPoints;
    private final int[] keptRanks;
    private final float[] four = new float[16];

    /** For each candidate, the bits of the squared distance to the nearest kept one before it; zero once it is kept itself. */
    private int[] occlusion = new int[0];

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
            occlusion = new int[2 * count];
            compared = new int[2 * count];
        }
        Arrays.fill(occlusion, 0, count, Integer.MAX_VALUE);
        Arrays.fill(compared, 0, count, 0);
        Arrays.fill(keptRanks, Integer.MAX_VALUE);
        kept = 0;
        for (int round = 0; round < (relaxed ? RELAXATIONS.length : 1); round++) {
            float share = 1 / RELAXATIONS[round];
            for (int rank = 0, firstOccluder = 0; rank < count && kept < cap; rank++) {
                while (relaxed
                        && NEGLIGIBLE * Scored.distance(candidates[firstOccluder])
                                < Scored.distance(candidates[rank])) {
                    firstOccluder++;
                }
                int node = Scored.index(candidates[rank]);
                // A copy of a kept point is occluded however far the rule is relaxed.
                int clearance = Math.max(Float.floatToRawIntBits(Scored.distance(candidates[rank]) * share), 1);
                if (occlusion[rank] >= clearance && isClear(firstOccluder, rank, node, clearance)) {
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
    private boolean isClear(int firstOccluder, int rank, int node, int clearance) {
        int least = occlusion[rank];
        int next = compared[rank];
        while (next < kept && least >= clearance) {
            if (keptRanks[next] > rank || keptRanks[next] < firstOccluder) {
                next++;
                continue;
            }
            DISTANCES.squaredToFour(
                    keptPoints, next * points.width(), points.width(), points.memory(), points.at(node), four);
            for (int i = 0; i < AT_ONCE; i++) {
                // All ones takes a kept node out, with no branch, when its rank is out of range or it does not exist.
                int irrelevant = ((rank - keptRanks[next + i]) | (keptRanks[next + i] - firstOccluder)) >> 31 >>> 1;
                least = Math.min(least, Float.floatToRawIntBits(four[i]) | irrelevant);
            }
            next = Math.min(next + AT_ONCE, kept);
        }
        occlusion[rank] = least;
        compared[rank] = next;
        return least >= clearance;
    }
}
