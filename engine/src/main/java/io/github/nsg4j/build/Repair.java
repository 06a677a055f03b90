package io.github.nsg4j.build;

import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.graph.Precision;
import io.github.nsg4j.graph.SpanningTree;
import io.github.nsg4j.graph.Vectors;
import io.github.nsg4j.search.Effort;
import io.github.nsg4j.search.Walk;
import io.github.nsg4j.search.queue.Scored;
import io.github.nsg4j.search.queue.VisitedNodes;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Step 4: grow a depth-first tree from the navigating node, and link each node that it misses from a near one inside
 * it. Unlike the paper's, this keeps to the degree cap: a full node gives up an edge that the tree does not use.
 */
final class Repair {
    private static final int BEAM = 16;

    private final Edges edges;
    private final IntFunction<int[]> nearTo;
    private final int cap;
    private final boolean mayDropEdges;
    private final SpanningTree tree;
    private final IntConsumer changed;
    private final int[] own;
    private final int[] others;

    private Repair(
            Edges edges,
            int cap,
            boolean mayDropEdges,
            IntFunction<int[]> nearTo,
            SpanningTree tree,
            IntConsumer changed) {
        this.edges = edges;
        this.cap = cap;
        this.mayDropEdges = mayDropEdges;
        this.tree = tree;
        this.changed = changed;
        this.nearTo = nearTo;
        own = new int[edges.slots()];
        others = new int[edges.slots()];
    }

    /** Reports each node that it changes. Where no edge may be dropped, every node must start with a free slot. */
    static void connect(Edges edges, int cap, boolean mayDropEdges, IntFunction<int[]> nearTo, IntConsumer changed) {
        try (SpanningTree tree = new SpanningTree(edges)) {
            Repair repair = new Repair(edges, cap, mayDropEdges, nearTo, tree, changed);
            tree.grow(edges.navigating(), edges.navigating());
            for (int node = 0; node < edges.nodes(); node++) {
                if (!tree.reaches(node)) {
                    repair.attach(node);
                }
            }
        }
    }

    private void attach(int node) {
        for (int slot = 0, degree = edges.read(node, own); slot < degree; slot++) {
            if (tree.reaches(own[slot]) && link(own[slot], node)) {
                return;
            }
        }
        int[] near = IntStream.of(nearTo.apply(node)).filter(tree::reaches).toArray();
        for (int other : near) {
            if (link(other, node)) {
                return;
            }
        }
        // A leaf of the tree always has a slot to give.
        int parent = near.length > 0 ? near[0] : edges.navigating();
        while (!link(parent, node)) {
            parent = childOf(parent);
        }
    }

    /** Finds the nodes near one, nearest first. With no hubs, a walk meets only those that the tree has reached. */
    static IntFunction<int[]> bySearch(Vectors vectors, Edges edges) {
        Nsg nsg = new Nsg(vectors, List.of(edges), Precision.EXACT);
        Walk walk = new Walk();
        float[] vector = new float[vectors.space().dimension()];
        return node -> {
            vectors.read(vectors.rowMap().firstRow(node * edges.span()), vector);
            VisitedNodes met = walk.explore(nsg, vector, Effort.beam(1, BEAM));
            return Arrays.stream(met.scored(), 0, met.size())
                    .sorted()
                    .mapToInt(scored -> Scored.index(scored) / edges.span())
                    .toArray();
        };
    }

    /** The same without reading a vector: those numbered just before a node lie near it, and have been reached. */
    static int[] byNumber(int node) {
        return IntStream.iterate(node - 1, other -> other >= Math.max(0, node - BEAM * BEAM), other -> other - 1)
                .toArray();
    }

    private boolean link(int parent, int node) {
        int slot = edges.read(parent, others);
        if (slot == cap) {
            do {
                slot--;
            } while (slot >= 0 && (!mayDropEdges || tree.hasEdge(parent, others[slot])));
        }
        if (slot < 0) {
            return false;
        }
        edges.setNeighbour(parent, slot, node);
        changed.accept(parent);
        tree.grow(parent, node);
        return true;
    }

    private int childOf(int parent) {
        int slot = edges.read(parent, others) - 1;
        while (!tree.hasEdge(parent, others[slot])) {
            slot--;
        }
        return others[slot];
    }
}
