package io.github.nsg4j.search.queue;

import java.util.Arrays;

/** A set of nodes in the order they were added, each with room for a score. Clearing costs only as much as was added. */
public final class VisitedNodes {
    private long[] scored = new long[256];
    private long[] bits = new long[0];
    private int size;

    /** Empties the set, and makes room for the nodes below a number. */
    public void reset(int nodes) {
        for (int i = 0; i != size; i++) {
            bits[Scored.index(scored[i]) >> 6] = 0;
        }
        if (bits.length <= nodes >> 6) {
            bits = new long[(nodes >> 6) + 1];
        }
        size = 0;
    }

    /** Adds a node unless it is there. Whether it is is a coin toss, hence no branch. */
    public void add(int node) {
        if (size == scored.length) {
            scored = Arrays.copyOf(scored, 2 * size);
        }
        long word = bits[node >> 6];
        bits[node >> 6] = word | 1L << node;
        scored[size] = node;
        size += (int) (~word >>> node) & 1;
    }

    public void addAll(int[] nodes, int count) {
        if (size + count > scored.length) {
            scored = Arrays.copyOf(scored, 2 * (size + count));
        }
        long[] words = bits;
        long[] list = scored;
        int end = size;
        for (int i = 0; i != count; i++) {
            int node = nodes[i];
            long word = words[node >> 6];
            words[node >> 6] = word | 1L << node;
            list[end] = node;
            end += (int) (~word >>> node) & 1;
        }
        size = end;
    }

    /** One for a node that is not there, else zero. */
    public int lacks(int node) {
        return (int) (~bits[node >> 6] >>> node) & 1;
    }

    public int size() {
        return size;
    }

    /** The {@link Scored} nodes, which the caller may score and reorder. Valid until the next {@link #add}. */
    public long[] scored() {
        return scored;
    }
}
