package io.github.nsg4j.graph;

import io.github.nsg4j.Graph;
import java.util.Arrays;

/** An NSG with a node for every row. Rows that share a vector share its edges, and each links to the next of them. */
public final class RowGraph implements Graph {
    private final RowMap map;
    private final Edges edges;

    public RowGraph(Nsg nsg) {
        map = nsg.vectors().rowMap();
        edges = nsg.edges();
    }

    @Override
    public int nodes() {
        return map.rows();
    }

    @Override
    public int navigatingNode() {
        return map.firstRow(edges.navigating());
    }

    @Override
    public int[] neighbours(int row) {
        int node = map.node(row);
        int[] neighbours = new int[edges.slots() + 1];
        int degree = edges.read(node, neighbours);
        for (int slot = 0; slot < degree; slot++) {
            neighbours[slot] = map.firstRow(neighbours[slot]);
        }
        int next = positionAfter(node, row);
        if (next < map.end(node)) {
            neighbours[degree++] = map.rowAt(next);
        }
        return Arrays.copyOf(neighbours, degree);
    }

    private int positionAfter(int node, int row) {
        int low = map.start(node);
        for (int high = map.end(node); low < high; ) {
            int middle = (low + high) >>> 1;
            if (map.rowAt(middle) <= row) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
