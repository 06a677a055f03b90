package io.github.nsg4j.search;

import io.github.nsg4j.graph.Edges;
import java.util.Arrays;

/** A set of nodes in the order they were met, each with room for a score. Clearing costs only as much as was met. */
public final class Trail {
    private long[] scored = new long[1024];
    private long[] bits = new long[0];
    private int size;
    private int excluded = Edges.NONE;

    /** Empties the trail. A node to exclude, unless {@link Edges#NONE}, counts as met and is not listed. */
    public void reset(int nodes, int exclude) {
        for (int i = 0; i < size; i++) {
            bits[Scored.index(scored[i]) >> 6] = 0;
        }
        if (excluded != Edges.NONE) {
            bits[excluded >> 6] = 0;
        }
        if (bits.length <= nodes >> 6) {
            bits = new long[(nodes >> 6) + 1];
        }
        size = 0;
        excluded = exclude;
        if (exclude != Edges.NONE) {
            bits[exclude >> 6] = 1L << exclude;
        }
    }

    /** Adds a node unless it was met before. Whether it was is a coin toss, hence no branch. */
    public void meet(int node) {
        if (size == scored.length) {
            scored = Arrays.copyOf(scored, 2 * size);
        }
        long word = bits[node >> 6];
        bits[node >> 6] = word | 1L << node;
        scored[size] = node;
        size += (int) (~word >>> node) & 1;
    }

    /** One for a node not met, else zero. */
    int isNew(int node) {
        return (int) (~bits[node >> 6] >>> node) & 1;
    }

    public int size() {
        return size;
    }

    /** The {@link Scored} nodes, which the caller may score and reorder. Valid until the next {@link #meet}. */
    public long[] scored() {
        return scored;
    }
}
