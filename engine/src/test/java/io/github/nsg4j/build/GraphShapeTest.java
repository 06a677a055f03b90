package io.github.nsg4j.build;

import static io.github.nsg4j.testing.Graphs.assertNavigable;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Graph;
import io.github.nsg4j.IndexInfo;
import io.github.nsg4j.Layout;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.testing.Draw;
import io.github.nsg4j.testing.Oracle;
import io.github.nsg4j.testing.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever the options, every node is reachable, none passes the degree cap, and searches meet their recall. */
class GraphShapeTest {
    private static final Sample SAMPLE = new Draw(1).ordinary(2500, 24, Metric.L2);
    private static final Oracle ORACLE = new Oracle(SAMPLE);
    private static final BuildOptions PAPER =
            SAMPLE.options().withHubs(false).withRelaxedRule(false).withExactScoring(true);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "FAST, 2",
        "FAST, 5",
        "FAST, 24",
        "FAST, 32",
        "FAST, 33",
        "FAST, 64",
        "FAST, 128",
        "SMALL, 2",
        "SMALL, 5",
        "SMALL, 24",
        "SMALL, 32",
        "SMALL, 64",
        "SMALL, 128"
    })
    void anyDegree(Layout layout, int degree) throws IOException {
        try (NsgIndex index =
                SAMPLE.build(folder, SAMPLE.options().withLayout(layout).withDegree(degree))) {
            assertSound(index, degree);
        }
    }

    @ParameterizedTest
    @CsvSource({"50, 40, 50, 500", "10, 10, 8, 20", "200, 60, 70, 500", "1, 1, 2, 1"})
    void thePapersOptions(int knn, int beam, int degree, int candidates) throws IOException {
        BuildOptions options =
                PAPER.withKnn(knn).withBuildBeam(beam).withDegree(degree).withCandidates(candidates);
        try (NsgIndex index = SAMPLE.build(folder, options)) {
            assertSound(index, degree);
            assertThat(index.info().segments().getFirst().scorer()).isEqualTo("exact");
            // The graph is connected, so a pool as large as it must find everything.
            SearchOptions everything = SearchOptions.top(10).withBeam(SAMPLE.rows.length);
            assertThat(ORACLE.judge(index, everything).recall()).isEqualTo(1);
        }
    }

    @Test
    void theStrictRuleGivesASparseGraphThatKeepsNearestNeighbours() throws IOException {
        Draw draw = new Draw(2);
        Sample sample = draw.split(draw.embedded(2700, 24), Metric.L2);
        try (NsgIndex index = sample.build(folder, PAPER.withKnn(50).withDegree(50))) {
            Graph graph = index.graph();
            assertThat(degrees(graph).getAverage()).isLessThan(25);
            Oracle amongRows = new Oracle(sample.withQueries(sample.rows));
            long linked = IntStream.range(0, graph.nodes())
                    .filter(node -> {
                        int nearest = amongRows.nearest(node, 2, Oracle.ALL)[1];
                        return IntStream.of(graph.neighbours(node)).anyMatch(to -> to == nearest);
                    })
                    .count();
            assertThat((double) linked / graph.nodes()).isGreaterThanOrEqualTo(0.993);
            assertThat(index.nearestNeighbourShare(graph.nodes())).isGreaterThanOrEqualTo(0.993);
        }
    }

    @Test
    void theNavigatingNodeIsNearestTheCentroid() throws IOException {
        float[][] rows = SAMPLE.rows;
        float[] centroid = Draw.matrix(
                1,
                rows[0].length,
                (_, c) -> IntStream.range(0, rows.length)
                        .mapToDouble(row -> rows[row][c])
                        .average()
                        .orElseThrow())[0];
        int nearest = IntStream.range(0, rows.length)
                .boxed()
                .min(Comparator.comparingDouble(row -> Oracle.squared(rows[row], centroid)))
                .orElseThrow();
        try (NsgIndex index = SAMPLE.build(folder, PAPER)) {
            assertThat(index.graph().navigatingNode()).isEqualTo(nearest);
        }
    }

    /** Each cluster fills its own lists, so only the repair joins them. */
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "HAMMING")
    void islandsAreJoinedWithinTheCap(Metric metric) throws IOException {
        Draw draw = new Draw(3);
        Sample islands = draw.split(draw.around(draw.gaussian(60, 16), 50, 1e-3), metric);
        try (NsgIndex index =
                islands.build(folder, islands.options().withDegree(3).withHubs(false))) {
            index.verify();
            assertNavigable(index.graph(), 3);
        }
    }

    private static void assertSound(NsgIndex index, int cap) {
        index.verify();
        assertNavigable(index.graph(), cap);
        IndexInfo.Segment reported = index.info().segments().getFirst();
        IntSummaryStatistics degrees = degrees(index.graph());
        assertThat(reported.maxDegree()).isEqualTo(degrees.getMax());
        assertThat((float) reported.averageDegree()).isEqualTo((float) degrees.getAverage());
        assertThat(ORACLE.judge(index, SearchOptions.top(10)).recall()).isGreaterThanOrEqualTo(0.95);
    }

    private static IntSummaryStatistics degrees(Graph graph) {
        return IntStream.range(0, graph.nodes())
                .map(node -> graph.neighbours(node).length)
                .summaryStatistics();
    }
}
