package io.github.nsg4j.build.input;

import io.github.nsg4j.Graph;
import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.RowMap;

/** A graph over the rows that the user supplies, checked. */
public record GivenGraph(Graph graph, int maxDegree) {
    public static GivenGraph checked(Graph graph, int rows) {
        if (graph.nodes() != rows) {
            throw new IllegalArgumentException(
                    "the graph has " + graph.nodes() + " nodes, but there are " + rows + " rows");
        }
        int maxDegree = 1;
        for (int row = 0; row < rows; row++) {
            int[] neighbours = graph.neighbours(row);
            for (int neighbour : neighbours) {
                if (neighbour < 0 || neighbour >= rows) {
                    throw new IllegalArgumentException("node " + row + " of the graph has an edge to " + neighbour
                            + ", but there are " + rows + " rows");
                }
            }
            maxDegree = Math.max(maxDegree, neighbours.length);
        }
        return new GivenGraph(graph, maxDegree);
    }

    public int navigatingNode(RowMap rowMap) {
        int row = graph.navigatingNode();
        if (row < 0 || row >= rowMap.rows()) {
            throw new IllegalArgumentException(
                    "the graph's navigating node is " + row + ", but there are " + rowMap.rows() + " rows");
        }
        return rowMap.node(row);
    }

    /** On one thread, as nothing says that the user's graph is safe for more. */
    public void copyInto(Edges edges, RowMap rowMap) {
        int[] nodes = new int[edges.slots()];
        Workers.INLINE.forEach(edges.nodes(), 4096, () -> node -> {
            int[] rows = graph.neighbours(rowMap.firstRow(node));
            for (int slot = 0; slot < rows.length; slot++) {
                nodes[slot] = rowMap.node(rows[slot]);
            }
            edges.write(node, nodes, rows.length);
        });
    }
}
