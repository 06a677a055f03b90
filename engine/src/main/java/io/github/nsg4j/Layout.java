package io.github.nsg4j;

/** How a graph is laid out on disk. */
public enum Layout {
    /** Each node's block holds codes of all its neighbours, so a hop is one read. */
    FAST,
    /** The paper's small index: plain lists of edges, and one short code a node. */
    SMALL,
    /**
     * {@link #SMALL} for a segment that would need over a gigabyte of memory otherwise, if short codes serve its
     * vectors well, as they do embeddings. For any other, {@link #FAST}.
     */
    AUTO
}
