package io.github.nsg4j.graph;

/** How a walk scores the neighbours of a node, coarsest first. */
public enum Precision {
    /** Estimates all of them from the node's block, and measures the promising ones by their bytes. */
    CODES,
    /** Estimates each by its own code. */
    NODE_CODES,
    /** Measures each by its bytes. */
    BYTES,
    /** Measures each exactly. */
    EXACT
}
