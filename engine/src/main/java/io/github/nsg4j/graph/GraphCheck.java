package io.github.nsg4j.graph;

/** Checks what checksums cannot: that a graph was sound when it was written. */
public final class GraphCheck {
    private GraphCheck() {}

    /** Throws an IllegalStateException that names the first fault. */
    public static void verify(StoredNsg stored) {
        checkRows(stored.nsg().vectors().rowMap());
        for (Edges edges : stored.nsg().levels()) {
            checkEdges(edges);
            checkReach(edges);
        }
        if (!stored.nsg().levels().isEmpty()
                && !Degrees.of(stored.nsg().edges(), () -> {}).equals(stored.degrees())) {
            throw new IllegalStateException("the graph's degrees differ from its header's");
        }
    }

    private static void checkRows(RowMap map) {
        if (map.start(0) != 0 || map.start(map.nodes()) != map.rows()) {
            throw new IllegalStateException("the nodes do not cover the rows");
        }
        for (int node = 0; node < map.nodes(); node++) {
            int previous = -1;
            for (int position = map.start(node); position < map.end(node); position++) {
                int row = map.rowAt(position);
                if (row <= previous || row >= map.rows() || map.node(row) != node) {
                    throw new IllegalStateException("node " + node + " lists row " + row + ", which is not its own");
                }
                previous = row;
            }
        }
    }

    private static void checkEdges(Edges edges) {
        int[] neighbours = new int[edges.slots()];
        for (int node = 0; node < edges.nodes(); node++) {
            int degree = edges.read(node, neighbours);
            for (int slot = 0; slot < degree; slot++) {
                if (neighbours[slot] < 0 || neighbours[slot] >= edges.nodes()) {
                    throw new IllegalStateException(
                            "node " + node + " has an edge to " + neighbours[slot] + ", which does not exist");
                }
            }
        }
    }

    private static void checkReach(Edges edges) {
        try (SpanningTree tree = new SpanningTree(edges)) {
            tree.grow(edges.navigating(), edges.navigating());
            for (int node = 0; node < edges.nodes(); node++) {
                if (!tree.reaches(node)) {
                    throw new IllegalStateException("the navigating node does not reach node " + node);
                }
            }
        }
    }
}
