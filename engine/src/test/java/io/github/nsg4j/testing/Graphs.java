package io.github.nsg4j.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.github.nsg4j.Graph;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/** Checks a graph without the engine's own verifier. */
public final class Graphs {
    private Graphs() {}

    /** Every node is reachable from the navigating node, and has at most this many edges, all to different others. */
    public static void assertNavigable(Graph graph, int cap) {
        BitSet reached = new BitSet();
        reached.set(graph.navigatingNode());
        Deque<Integer> waiting = new ArrayDeque<>(List.of(graph.navigatingNode()));
        while (!waiting.isEmpty()) {
            int node = waiting.remove();
            int[] neighbours = graph.neighbours(node);
            long others =
                    IntStream.of(neighbours).filter(to -> to != node).distinct().count();
            if (neighbours.length > cap || others != neighbours.length) {
                fail("node %d has %d edges to %d others, under a cap of %d", node, neighbours.length, others, cap);
            }
            for (int neighbour : neighbours) {
                if (!reached.get(neighbour)) {
                    reached.set(neighbour);
                    waiting.add(neighbour);
                }
            }
        }
        assertThat(reached.cardinality()).as("reachable nodes").isEqualTo(graph.nodes());
    }
}
