package io.github.nsg4j.build.merge;

import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.Ints;
import io.github.nsg4j.graph.RowMap;
import java.lang.foreign.SegmentAllocator;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/**
 * A draft of a merged graph, made of its sources' edges without computing a distance.
 *
 * <p>A node of the largest source is <em>settled</em>: it needs no search, and learns of new rows from the edges that
 * they offer back. Where it has lost a neighbour, one of that neighbour's own stands in. The other nodes, and any that
 * has lost most of its edges, will be searched for. They link to the nodes numbered next to them, which lie near and
 * come from every source, so that a walk can cross between the sources.
 */
public final class CarriedEdges {
    /** One in this many edges of a node that is not settled goes to a node numbered next to it. */
    private static final int BRIDGE_SHARE = 4;

    private final List<SourceGraph> sources;
    private final Edges draft;
    private final int degree;

    /** For each source, one more than the new number of each node, or 0 if all its rows are deleted. */
    private final Ints[] newNodes;

    /** Where each new node takes its edges from. Of several sources with its vector, that is the largest. */
    private final Ints sourceOf;

    private final Ints oldNodeOf;
    private final Ints settled;

    private CarriedEdges(List<SourceGraph> sources, Edges draft, int degree, SegmentAllocator zeroed) {
        this.sources = sources;
        this.draft = draft;
        this.degree = degree;
        newNodes = sources.stream()
                .map(source -> Ints.allocate(zeroed, source.nsg().edges().nodes()))
                .toArray(Ints[]::new);
        sourceOf = Ints.allocate(zeroed, draft.nodes());
        oldNodeOf = Ints.allocate(zeroed, draft.nodes());
        settled = Ints.allocate(zeroed, draft.nodes());
    }

    /**
     * Fills the draft, and returns which of its nodes are settled.
     *
     * @param sources largest first; every row of the new segment comes from one of them
     */
    public static IntPredicate copy(
            List<SourceGraph> sources,
            RowMap rowMap,
            Edges draft,
            int degree,
            SegmentAllocator zeroed,
            Workers workers) {
        CarriedEdges carried = new CarriedEdges(sources, draft, degree, zeroed);
        for (int source = sources.size() - 1; source >= 0; source--) {
            carried.renumber(source, rowMap);
        }
        workers.forEach(draft.nodes(), 1024, () -> carried.new Copier());
        return node -> carried.settled.get(node) != 0;
    }

    private void renumber(int source, RowMap rowMap) {
        RowMap old = sources.get(source).nsg().vectors().rowMap();
        for (int row = 0; row < old.rows(); row++) {
            int newRow = sources.get(source).newRow().applyAsInt(row);
            if (newRow >= 0) {
                int node = rowMap.node(newRow);
                newNodes[source].set(old.node(row), node + 1);
                sourceOf.set(node, source);
                oldNodeOf.set(node, old.node(row));
            }
        }
    }

    /** Writes one node's list at a time. For one thread. */
    private final class Copier implements IntConsumer {
        private final int[] list = new int[draft.slots()];
        private int size;
        private int owner;

        @Override
        public void accept(int node) {
            owner = node;
            size = 0;
            int source = sourceOf.get(node);
            Edges old = sources.get(source).nsg().edges();
            int oldNode = oldNodeOf.get(node);
            int had = 0;
            for (; had < old.slots() && old.neighbour(oldNode, had) != Edges.NONE; had++) {
                add(newNodes[source].get(old.neighbour(oldNode, had)) - 1);
            }
            if (source == 0 && 2 * size > had) {
                settled.set(node, 1);
                addStandIns(old, oldNode, had);
            } else {
                addBridges();
            }
            draft.write(node, list, size);
        }

        /** A list starts with the nearest, so the first that can be added keeps the lost edge's direction best. */
        private void addStandIns(Edges old, int oldNode, int had) {
            for (int slot = 0; slot < had; slot++) {
                int neighbour = old.neighbour(oldNode, slot);
                boolean lost = newNodes[0].get(neighbour) == 0;
                for (int next = 0; lost && next < old.slots() && old.neighbour(neighbour, next) != Edges.NONE; next++) {
                    lost = !add(newNodes[0].get(old.neighbour(neighbour, next)) - 1);
                }
            }
        }

        private void addBridges() {
            size = Math.min(size, degree - Math.ceilDiv(degree, BRIDGE_SHARE));
            for (int step = 1; step <= degree; step++) {
                add(owner + step);
                add(owner - step);
            }
        }

        private boolean add(int node) {
            if (size == degree || node < 0 || node >= draft.nodes() || node == owner) {
                return false;
            }
            for (int slot = 0; slot < size; slot++) {
                if (list[slot] == node) {
                    return false;
                }
            }
            list[size++] = node;
            return true;
        }
    }
}
