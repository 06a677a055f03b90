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

    int[] due() {
        return due;
    }
}
