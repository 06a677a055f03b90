package io.github.nsg4j;

/** How a graph is laid out on disk. */
public enum Layout {
    /** Each node's block holds codes of all its neighbours, so a hop is one read. */
    FAST,
    /** The paper's small index: fewer edges and one short code a node. */
    SMALL
}
