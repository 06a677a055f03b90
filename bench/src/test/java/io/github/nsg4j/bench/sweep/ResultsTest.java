package io.github.nsg4j.bench.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.nsg4j.bench.engines.Experiment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultsTest {
    @TempDir
    Path folder;

    private static Point point(String engine, double recall, double speed) {
        return new Point(new Experiment(Map.of("engine", engine, "beam", "10")), recall, speed);
    }

    @Test
    void speedIsInterpolatedButNeverExtrapolated() {
        List<Point> curve = List.of(point("nsg", 0.9, 400), point("nsg", 0.98, 100), point("nsg", 0.93, 50));
        assertThat(Point.speedAt(0.94, curve).orElseThrow()).isCloseTo(200, within(1e-6));
        assertThat(Point.speedAt(0.5, curve)).hasValue(400);
        assertThat(Point.speedAt(0.99, curve)).isEmpty();
    }

    @Test
    void ratiosAreTheFirstEngineOverEach() {
        String table = Report.table(List.of(point("nsg", 1, 6_000), point("lucene", 0.96, 1_000)));
        assertThat(table)
                .containsPattern("nsg +6,000 +1.00x +6,000 +1.00x")
                .containsPattern("lucene +1,000 +6.00x +not reached +-");
    }

    @Test
    void linesAreNamedByWhatDiffersBesidesEffort() {
        Experiment fast = new Experiment(Map.of("layout", "fast", "k", "10", "beam", "10"));
        List<Point> points = List.of(
                new Point(fast, 0.9, 9),
                new Point(fast.with("beam", 20), 0.95, 5),
                new Point(fast.with("layout", "small").with("filter", 0.001), 0.9, 3));
        assertThat(ChartCommand.lines(points))
                .containsEntry("nsg, layout fast", points.subList(0, 2))
                .containsOnlyKeys("nsg, layout fast", "nsg, 0.1% at random, layout small");
    }

    @Test
    void readsEitherModeAndPrefersThroughput() throws IOException {
        String result = """
                {"benchmark": "a.search", "mode": "%s", "threads": 2, "params": {"beam": "%d"},
                 "primaryMetric": {"score": %d, "scoreUnit": "%s"}, "secondaryMetrics": {"recall": {"score": 0.9}}}""";
        String results = String.join(
                ",",
                result.formatted("thrpt", 10, 7, "ops/ms"),
                result.formatted("sample", 10, 1, "us/op"),
                result.formatted("sample", 20, 500, "us/op"));
        List<Point> points = ResultFile.read(Files.writeString(folder.resolve("jmh.json"), "[" + results + "]"));
        assertThat(points)
                .extracting(point -> Math.round(point.queriesPerSecond()))
                .containsExactly(7_000L, 4_000L);
    }

    @Test
    void refusesOtherFiles() throws IOException {
        Path text = Files.writeString(folder.resolve("log.txt"), "Benchmark Mode Cnt");
        Path empty = Files.writeString(folder.resolve("kernels.json"), "[]");
        assertThatThrownBy(() -> ResultFile.read(text)).hasMessageContainingAll("log.txt", "-rf json");
        assertThatThrownBy(() -> ResultFile.read(empty))
                .hasMessageContainingAll("kernels.json", "no result has a recall");
    }
}
