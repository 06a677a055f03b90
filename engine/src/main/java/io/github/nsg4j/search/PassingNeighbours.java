package io.github.nsg4j.search;

import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.RowMap;
import io.github.nsg4j.search.queue.Prefetcher;
import io.github.nsg4j.search.queue.VisitedNodes;
import org.jspecify.annotations.Nullable;

/**
 * The graph among the nodes that pass a filter. Where few of a node's neighbours pass, those of its rejected
 * neighbours count too, as in ACORN (Patel et al., 2024).
 */
final class PassingNeighbours {
    private static final int ENOUGH = 24;
    private static final int LISTS_AT_ONCE = 8;

    private final VisitedNodes listed = new VisitedNodes();
    private final Prefetcher prefetcher = new Prefetcher();
    private int[] list = new int[0];
    private int[] passing = list;
    private long[] rejected = new long[0];
    private @Nullable RowFilter filter;
    private RowMap rowMap = RowMap.NONE;
    private long listsRead;
    private long found;

    /** With no filter, walks take the graph as it is. */
    void reset(@Nullable RowFilter rowFilter, RowMap rows) {
        filter = rowFilter;
        rowMap = rows;
        listsRead = 0;
        found = 0;
    }

    boolean inUse() {
        return filter != null;
    }

    /** Writes a node's passing neighbours to an array with room for {@link #most}, and returns how many. */
    int of(int node, Edges edges, int[] out) {
        if (list.length < edges.slots()) {
            list = new int[edges.slots()];
            passing = new int[edges.slots()];
            rejected = new long[edges.slots()];
        }
        listed.reset(edges.nodes());
        listed.add(node);
        int degree = addPassing(node, edges);
        int others = 0;
        for (int slot = 0; slot < degree; slot++) {
            rejected[others] = list[slot];
            others += listed.lacks(list[slot]);
        }
        for (int i = 0; i < others && listed.size() <= ENOUGH; i++) {
            if (i % LISTS_AT_ONCE == 0) {
                int end = Math.min(others, i + LISTS_AT_ONCE);
                prefetcher.fetch(edges.memory(), rejected, i, end, edges.blockBytes(), Integer.BYTES * edges.slots());
            }
            addPassing((int) rejected[i], edges);
        }
        for (int i = 1; i < listed.size(); i++) {
            out[i - 1] = (int) listed.scored()[i];
        }
        found += listed.size() - 1;
        return listed.size() - 1;
    }

    static int most(Edges edges) {
        return ENOUGH + edges.slots();
    }

    /** Leaves the node's neighbours in the list, and returns their number. */
    private int addPassing(int node, Edges edges) {
        listsRead++;
        int degree = edges.read(node, list);
        long[] bits = filter == null ? null : filter.nodes();
        int count = 0;
        for (int slot = 0; slot != degree; slot++) {
            int neighbour = list[slot];
            passing[count] = neighbour;
            count += bits != null
                    ? (int) (bits[neighbour >>> 6] >>> neighbour) & 1
                    : RowFilter.acceptsAny(filter, rowMap, neighbour) ? 1 : 0;
        }
        listed.addAll(passing, count);
        return degree;
    }

    long listsRead() {
        return listsRead;
    }

    /** The sum of the lengths of the lists that it has given. */
    long found() {
        return found;
    }
}
