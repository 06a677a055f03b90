package io.github.nsg4j.index.commit;

/** All that a merge policy knows of a segment. */
public interface RowCounts {
    int liveRows();

    int deletedRows();

    /** Whether its rows have yet to be given to the graph builder. */
    boolean isScanned();
}
