package io.github.nsg4j;

/** A directed graph over nodes numbered from 0: an NSG, or a k-nearest-neighbour graph. */
public interface Graph {
    /** The number of nodes. */
    int nodes();

    /** The node where searches start. It has no meaning in a k-nearest-neighbour graph. */
    int navigatingNode();

    /** The nodes that this one links to. */
    int[] neighbours(int node);
}
