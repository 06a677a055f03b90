package io.github.nsg4j.index.commit;

/** How many of a segment's rows are live, and how many deleted: all that a merge policy knows of it. */
public interface RowCounts {
    int liveRows();

    int deletedRows();
}
