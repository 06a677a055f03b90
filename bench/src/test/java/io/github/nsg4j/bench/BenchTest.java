package io.github.nsg4j.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.nsg4j.bench.data.DataSet;
import io.github.nsg4j.bench.data.Workload;
import io.github.nsg4j.bench.engines.Engine;
import io.github.nsg4j.bench.engines.Experiment;
import io.github.nsg4j.bench.jmh.CodesBenchmark;
import io.github.nsg4j.bench.jmh.DistancesBenchmark;
import io.github.nsg4j.bench.jmh.SketchesBenchmark;
import io.github.nsg4j.bench.jmh.TilesBenchmark;
import io.github.nsg4j.kernels.Codes;
import io.github.nsg4j.kernels.Distances;
import io.github.nsg4j.kernels.Sketches;
import io.github.nsg4j.kernels.Tiles;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the commands on tiny data. No test looks at a speed. */
class BenchTest {
    private static final String DATA = "synthetic-2500x32";

    @TempDir
    Path folder;

    @Test
    void recallIsTheSameInEveryModeWithAnyThreads() throws IOException {
        Experiment experiment = new Experiment(Map.of("data", DATA, "engine", "lucene", "degree", "8", "beam", "10"));
        DataSet data = experiment.source().load();
        Workload workload = experiment.workload(data);
        double recall;
        try (Engine.Index index = experiment.engine().open(data, experiment.index(data))) {
            recall = workload.recall(index.search(workload, experiment.effort()).answers(workload));
        }
        assertThat(recall).isBetween(0.2, 0.95);

        JsonNode results = jmh("SearchBenchmark -i 2 -p engine=lucene -p degree=8 -p beam=10 -p threads=1,3");
        assertThat(results)
                .extracting(result -> result.get("mode").asText() + result.get("threads"))
                .containsExactly("thrpt1", "sample1", "thrpt3", "sample3");
        assertThat(results).allSatisfy(result -> assertThat(recall(result)).isCloseTo(recall, within(1e-9)));
        assertThat(results.get(1).at("/primaryMetric/scorePercentiles").has("99.9"))
                .isTrue();
        assertCharts();
    }

    @Test
    void aPeerGivenARecallFindsItsBeam() throws IOException {
        JsonNode results = jmh("SearchBenchmark -i 1 -bm thrpt -p engine=lucene -p degree=8 -p recall=0.9");
        assertThat(recall(results.get(0))).isBetween(0.9, 0.99);
    }

    @Test
    void everyBenchmarkRunsAndOnlySearchesHaveARecall() throws IOException {
        JsonNode results = jmh("Benchmark -i 1 -p dimension=100 -p tasks=2");
        assertThat(results)
                .hasSizeGreaterThan(20)
                .allSatisfy(result -> assertThat(recall(result) > 0.9)
                        .as(result.get("benchmark").asText())
                        .isEqualTo(result.get("params").has("k")));
    }

    @Test
    void everyKernelHasABenchmark() {
        Map.of(
                        Distances.class,
                        DistancesBenchmark.class,
                        Codes.class,
                        CodesBenchmark.class,
                        Sketches.class,
                        SketchesBenchmark.class,
                        Tiles.class,
                        TilesBenchmark.class)
                .forEach((kernels, benchmark) -> assertThat(benchmark.getMethods())
                        .extracting(Method::getName)
                        .containsAll(Arrays.stream(kernels.getMethods())
                                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                                .map(Method::getName)
                                .toList()));
    }

    @Test
    void aSweepTakesEachEngineToTheLastTargetUnderEachFilter() throws IOException {
        String sweep = "sweep " + DATA + " --engines nsg,lucene --filters 1,0.1 --query-count 50 --seconds 0 -o";
        assertThat(run(sweep, results())).isZero();
        assertThat(new ObjectMapper().readTree(results().toFile()))
                .filteredOn(result -> recall(result) >= 0.99)
                .extracting(result -> Stream.of("engine", "filter", "filterKind")
                        .map(name -> result.get("params").get(name).asText())
                        .reduce("", (name, part) -> (name + " " + part).strip()))
                .containsOnly(
                        "nsg 1 random",
                        "nsg 0.1 random",
                        "nsg 0.1 cluster",
                        "lucene 1 random",
                        "lucene 0.1 random",
                        "lucene 0.1 cluster");
        assertCharts();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "NoSuchBenchmark",
                "SearchBenchmark -p beams=10",
                "SearchBenchmark -p k=100 -p beam=10",
                "SearchBenchmark -p engine=other",
                "SearchBenchmark -p layout=tiny",
                "SearchBenchmark -p filter=50",
                "SearchBenchmark -p recall=95",
                "SearchBenchmark -p threads=0",
                "sweep --filter-kinds other",
                "sweep -o rows.hdf5"
            })
    void refusesBadUsage(String arguments) {
        assertThat(Bench.run(arguments.split(" ", -1))).isEqualTo(2);
    }

    @Test
    void refusesAMissingFile() {
        assertThat(Bench.run("SearchBenchmark", "-p", "data=" + folder.resolve("none.hdf5")))
                .isEqualTo(1);
    }

    private void assertCharts() {
        Path chart = folder.resolve("chart.svg");
        assertThat(Bench.run("chart", results().toString(), "-o", chart.toString()))
                .isZero();
        assertThat(chart).content().contains("<svg");
    }

    private JsonNode jmh(String arguments) throws IOException {
        assertThat(run(arguments + " -f 0 -wi 0 -r 5ms -v SILENT -p data=" + DATA + " -rf json -rff", results()))
                .isZero();
        return new ObjectMapper().readTree(results().toFile());
    }

    private static int run(String arguments, Path last) {
        return Bench.run(Stream.concat(Stream.of(arguments.split(" ", -1)), Stream.of(last.toString()))
                .toArray(String[]::new));
    }

    private Path results() {
        return folder.resolve("results.json");
    }

    private static double recall(JsonNode result) {
        return result.at("/secondaryMetrics/recall/score").asDouble();
    }
}
