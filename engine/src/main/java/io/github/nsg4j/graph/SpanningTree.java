package io.github.nsg4j.graph;

import java.lang.foreign.Arena;

/** A depth-first tree over the nodes that a graph's navigating node reaches. For one thread. */
public final class SpanningTree implements AutoCloseable {
    @SuppressWarnings("MustBeClosedChecker") // close() closes it.
    private final Arena arena = Arena.ofConfined();

    private final Edges edges;
    private final int[] neighbours;
    private final Ints parentsPlusOne;
    private final Ints stack;

    /** Starts with no node reached. */
    public SpanningTree(Edges edges) {
        this.edges = edges;
        neighbours = new int[edges.slots()];
        parentsPlusOne = Ints.allocate(arena, edges.nodes());
        stack = Ints.allocate(arena, edges.nodes());
    }

    public boolean reaches(int node) {
        return parentsPlusOne.get(node) != 0;
    }

    public boolean hasEdge(int parent, int child) {
        return parent != child && parentsPlusOne.get(child) == parent + 1;
    }

    /** Hangs a node under a parent, and with it all that it newly reaches. The root is its own parent. */
    public void grow(int parent, int child) {
        parentsPlusOne.set(child, parent + 1);
        stack.set(0, child);
        for (int size = 1; size > 0; ) {
            int node = stack.get(--size);
            int degree = edges.read(node, neighbours);
            for (int slot = 0; slot < degree; slot++) {
                if (!reaches(neighbours[slot])) {
                    parentsPlusOne.set(neighbours[slot], node + 1);
                    stack.set(size++, neighbours[slot]);
                }
            }
        }
    }

    @Override
    public void close() {
        arena.close();
    }
}
