package io.github.nsg4j.build.merge;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.nsg4j.Metric;
import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.NodeCodes;
import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.graph.Precision;
import io.github.nsg4j.graph.RowMap;
import io.github.nsg4j.graph.Space;
import io.github.nsg4j.graph.StoredRows;
import io.github.nsg4j.graph.Vectors;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CarriedEdgesTest {
    private static final int DEGREE = 4;

    /** The new segment has the larger source's live rows at even places, and the smaller's at odd ones. */
    @Test
    void onlyNewNodesAndThoseThatLostMostEdgesAreLeftToBeSearchedFor() {
        List<Integer> deleted = List.of(0, 1, 2, 50);
        List<Integer> live = IntStream.range(0, 100)
                .filter(row -> !deleted.contains(row))
                .boxed()
                .toList();
        List<SourceGraph> sources = List.of(
                new SourceGraph(ring(100), row -> deleted.contains(row) ? -1 : 2 * live.indexOf(row)),
                new SourceGraph(ring(96), row -> 2 * row + 1));
        Edges draft = Edges.allocate(Arena.ofAuto(), 192, DEGREE, 0, 1);

        IntPredicate settled =
                CarriedEdges.copy(sources, RowMap.identity(192), draft, DEGREE, Arena.ofAuto(), Workers.INLINE);

        assertThat(IntStream.range(0, 192).filter(settled).map(node -> live.get(node / 2)))
                .as("rows 97 to 99 have lost two or three of their four neighbours")
                .containsExactlyElementsOf(live.subList(0, live.indexOf(97)));
        assertThat(neighbours(draft, 2 * live.indexOf(20)).map(node -> live.get(node / 2)))
                .containsExactly(21, 22, 23, 24);
        assertThat(neighbours(draft, 2 * live.indexOf(48)).map(node -> live.get(node / 2)))
                .as("53 is the first neighbour of 50 that 48 lacks")
                .containsExactly(49, 51, 52, 53);
        assertThat(neighbours(draft, 11)).as("three of its own, and a bridge").containsExactly(13, 15, 17, 12);
        for (int node = 0; node < draft.nodes(); node++) {
            assertThat(neighbours(draft, node))
                    .hasSize(DEGREE)
                    .doesNotHaveDuplicates()
                    .doesNotContain(node);
        }
    }

    /** Each node links to the next few. */
    private static Nsg ring(int nodes) {
        Edges edges = Edges.allocate(Arena.ofAuto(), nodes, DEGREE, 0, 1);
        for (int node = 0; node < nodes; node++) {
            for (int slot = 0; slot < DEGREE; slot++) {
                edges.setNeighbour(node, slot, (node + 1 + slot) % nodes);
            }
        }
        Vectors vectors = new Vectors(
                Space.plain(Metric.L2, 1), RowMap.identity(nodes), StoredRows.NONE, MemorySegment.NULL, NodeCodes.NONE);
        return new Nsg(vectors, List.of(edges), Precision.EXACT);
    }

    private static IntStream neighbours(Edges edges, int node) {
        int[] list = new int[edges.slots()];
        return Arrays.stream(list, 0, edges.read(node, list));
    }
}
