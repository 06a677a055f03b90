package io.github.nsg4j.build.prune;

import io.github.nsg4j.build.input.Rows;
import io.github.nsg4j.kernels.Sketches;
import io.github.nsg4j.search.queue.Scored;
import java.util.Arrays;

/**
 * The MRNG rule: take a node's candidates nearest first, and keep each unless one already kept is nearer to it than the
 * node is. For one thread.
 *
 * <p>The rule leaves slots empty that a block would score for free. Relaxed, it goes round several times, from a little
 * stricter than that to ever more lenient, until the slots are full. That compares far more pairs, and forgives a close
 * call, so it goes by sketches.
 */
final class MrngRule {
    /** For each round, how many times the squared distance to the node may be that to the nearest occluder. */
    private static final float[] RELAXED = {0.85f, 1, 1.15f, 1.35f, 1.7f, Float.POSITIVE_INFINITY};

    private static final float[] STRICT = {1};

    /** Relaxed, a kept node does not occlude one this many times as far, squared: a tight cluster needs ways out. */
    private static final float NEGLIGIBLE = 64;

    private final int cap;
    private final boolean relaxed;
    private final Occluders occluders;

    /** For each candidate, the bits of the squared distance to the nearest kept one before it; zero once kept. */
    private int[] occlusion = new int[0];

    MrngRule(Rows points, int cap, boolean relaxed) {
        this.cap = cap;
        this.relaxed = relaxed;
        occluders = relaxed ? new SketchedOccluders(points) : new ExactOccluders(points);
    }

    /**
     * Writes the nodes kept, the least occluded first, and returns how many.
     *
     * @param candidates {@link Scored} by squared distance from the node, in ascending order
     */
    int select(int node, long[] candidates, int count, int[] out) {
        if (occlusion.length < count) {
            occlusion = new int[2 * Sketches.padded(count)];
        }
        Arrays.fill(occlusion, 0, count, Integer.MAX_VALUE);
        occluders.begin(node, candidates, count);
        int kept = 0;
        for (float slack : relaxed ? RELAXED : STRICT) {
            float share = 1 / slack;
            for (int rank = 0; rank < count && kept < cap; rank++) {
                // A copy of a kept point is occluded however far the rule is relaxed.
                int clearance = Math.max(Float.floatToRawIntBits(Scored.distance(candidates[rank]) * share), 1);
                if (occlusion[rank] >= clearance) {
                    out[kept++] = Scored.index(candidates[rank]);
                    occlusion[rank] = 0;
                    occluders.lower(rank, relaxed ? endOfShadow(candidates, rank, count) : count, occlusion);
                }
            }
        }
        return kept;
    }

    private static int endOfShadow(long[] candidates, int kept, int count) {
        int end = count;
        while (Scored.distance(candidates[end - 1]) > NEGLIGIBLE * Scored.distance(candidates[kept])) {
            end--;
        }
        return end;
    }
}
