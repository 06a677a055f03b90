package io.github.nsg4j.search;

import io.github.nsg4j.segment.RowMap;
import org.jspecify.annotations.Nullable;

/** The rows of one segment that a search may return. */
public interface RowFilter {
    boolean accepts(int row);

    /** Every row that passes, or null when only testing each would tell. */
    default int @Nullable [] rows() {
        return null;
    }

    /** Whether any of a node's rows passes. With no filter, all do. */
    static boolean acceptsAny(@Nullable RowFilter filter, RowMap rowMap, int node) {
        if (filter == null) {
            return true;
        }
        for (int position = rowMap.start(node), end = rowMap.end(node); position < end; position++) {
            if (filter.accepts(rowMap.rowAt(position))) {
                return true;
            }
        }
        return false;
    }
}
