package io.github.nsg4j.search;

import io.github.nsg4j.graph.RowMap;
import org.jspecify.annotations.Nullable;

/** The rows of one segment that a search may return. */
public interface RowFilter {
    int UNKNOWN = -1;

    boolean accepts(int row);

    /** How many rows pass, or {@link #UNKNOWN}. It costs nothing, whereas {@link #rows} may have to list them. */
    default int count() {
        int[] listed = rows();
        return listed == null ? UNKNOWN : listed.length;
    }

    /** A bit for each node, set if any of its rows passes, or null when they have not been worked out. */
    default long @Nullable [] nodes() {
        return null;
    }

    /** Works out {@link #nodes} if it can, for a search that is about to test more nodes than there are passing rows. */
    default void markNodes() {}

    /** Every row that passes, or null when only testing each would tell. */
    default int @Nullable [] rows() {
        return null;
    }

    /** The share of the rows that pass, from an even sample unless they are counted. */
    static float passingShare(@Nullable RowFilter filter, int rows) {
        if (filter == null) {
            return 1;
        }
        if (filter.count() != UNKNOWN) {
            return (float) filter.count() / rows;
        }
        int samples = Math.min(rows, 512);
        int passing = 0;
        for (int sample = 0; sample < samples; sample++) {
            // Steps of the golden ratio fall in with no pattern in the ids.
            long fraction = Integer.toUnsignedLong(sample * 0x9E3779B9);
            passing += filter.accepts((int) ((fraction * rows) >>> Integer.SIZE)) ? 1 : 0;
        }
        return (float) passing / samples;
    }

    /** Whether any of a node's rows passes. With no filter, all do. */
    static boolean acceptsAny(@Nullable RowFilter filter, RowMap rowMap, int node) {
        if (filter == null) {
            return true;
        }
        long[] nodes = filter.nodes();
        if (nodes != null) {
            return (nodes[node >>> 6] & (1L << node)) != 0;
        }
        for (int position = rowMap.start(node), end = rowMap.end(node); position < end; position++) {
            if (filter.accepts(rowMap.rowAt(position))) {
                return true;
            }
        }
        return false;
    }
}
