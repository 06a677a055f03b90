package io.github.nsg4j.build.prune;

/** The distances between one node's candidates, which the {@link MrngRule} asks for. For one thread. */
interface Occluders {
    /** Takes a node's candidates, {@link io.github.nsg4j.search.queue.Scored} by squared distance in ascending order. */
    void begin(int node, long[] candidates, int count);

    /** Lowers each {@code least[rank]}, after the kept rank and before the end, to the bits of its squared distance to the kept. */
    void lower(int kept, int end, int[] least);
}
