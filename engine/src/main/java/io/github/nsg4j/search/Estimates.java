package io.github.nsg4j.search;

import static io.github.nsg4j.kernels.Codes.GROUP;
import static io.github.nsg4j.kernels.Kernels.SELECTION;

import java.util.Arrays;

/**
 * Every estimate that a walk has made from the codes of edges, in order. A node appears once for each edge to it, with
 * an error of its own each time. There is no queue: a vector scan finds the few that are due.
 */
final class Estimates {
    static final float TAKEN = Float.POSITIVE_INFINITY;

    private static final int HALVINGS = 5;

    private float[] scores = new float[64 * GROUP];
    private int[] nodes = new int[scores.length];
    private int[] due = new int[scores.length];
    private int size;

    void clear() {
        size = 0;
    }

    int size() {
        return size;
    }

    /** Adds whole groups, which the caller fills, and returns where they begin. */
    int extend(int count) {
        if (size + count > scores.length) {
            scores = Arrays.copyOf(scores, 2 * (size + count));
            nodes = Arrays.copyOf(nodes, scores.length);
            due = new int[scores.length];
        }
        size += count;
        return size - count;
    }

    float[] scores() {
        return scores;
    }

    int[] nodes() {
        return nodes;
    }

    /** Lists the positions in a range whose estimates are under a bound, as {@link #due}, and returns how many. */
    int findDue(int from, int to, float bound) {
        return SELECTION.below(scores, from, to, bound, due);
    }

    /**
     * Lowers a bound until about so many of the estimates from a position on are under it, and at least one. Counting
     * is far quicker than sorting.
     *
     * @param guess a score near which few estimates lie
     */
    float tighten(int from, float bound, float guess, int most) {
        if (SELECTION.countBelow(scores, from, size, bound) <= most) {
            return bound;
        }
        float high = bound;
        float low = Math.min(guess, bound);
        for (float step = Math.abs(low) / 4 + Float.MIN_NORMAL;
                SELECTION.countBelow(scores, from, size, low) > most;
                step *= 2) {
            high = low;
            low -= step;
        }
        for (float step = Math.abs(low) / 4 + Float.MIN_NORMAL; high > low + step; step *= 2) {
            if (SELECTION.countBelow(scores, from, size, low + step) > most) {
                high = low + step;
            } else {
                low += step;
            }
        }
        for (int halving = 0; halving < HALVINGS; halving++) {
            float middle = (low + high) / 2;
            boolean many = SELECTION.countBelow(scores, from, size, middle) > most;
            high = many ? middle : high;
            low = many ? low : middle;
        }
        return high;
    }

    int[] due() {
        return due;
    }
}
