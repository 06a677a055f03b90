package io.github.nsg4j.bench.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assumptions.assumeThat;

import io.github.nsg4j.bench.data.Cache;
import io.github.nsg4j.bench.data.DataSet;
import io.github.nsg4j.bench.data.Filter;
import io.github.nsg4j.bench.data.Workload;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EnginesTest {
    @TempDir
    static Path cache;

    static Stream<Arguments> enginesAndMetrics() {
        return Arrays.stream(Engines.NAMES.split(", ", -1))
                .filter(engine -> !engine.equals("hnswlib"))
                .flatMap(engine -> Stream.of("l2", "cosine", "dot").map(metric -> Arguments.of(engine, metric)));
    }

    @ParameterizedTest
    @MethodSource("enginesAndMetrics")
    void findsTheNearestPassingRows(String engine, String metric) throws IOException {
        check(Map.of("data", "synthetic-900x32", "engine", engine, "metric", metric, "buildBeam", "40"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"l2", "cosine", "dot"})
    @Tag("slow")
    void hnswlibFindsTheNearestRowsAndRefusesFilters(String metric) throws IOException {
        assumeThat(Path.of("/usr/include/hnswlib"))
                .as("libhnswlib-dev is installed")
                .exists();
        Experiment experiment =
                new Experiment(Map.of("data", "synthetic-900x32", "engine", "hnswlib", "metric", metric));
        DataSet data = experiment.source().load();
        Engine engine = experiment.engine();
        try (Engine.Index index = engine.open(data, engine.cached(data, new Cache(cache)))) {
            Workload all = experiment.workload(data);
            double narrow = all.recall(index.search(all, new Effort(10, 1)).answers(all));
            assertThat(all.recall(index.search(all, new Effort(200, 1)).answers(all)))
                    .isGreaterThan(0.99)
                    .isGreaterThan(narrow);
            Workload half = experiment.with("filter", 0.5).workload(data);
            assertThatThrownBy(() -> index.search(half, new Effort(10, 1))).hasMessageContaining("no filter");
        }
    }

    @Test
    void onlyNsgTakesPackedBits() throws IOException {
        byte[] bytes = new byte[8 + 900 * 8];
        new SplittableRandom(1).nextBytes(bytes);
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(900).putInt(8);
        Path file = Files.write(cache.resolve("bits.u8bin"), bytes);
        Map<String, String> parameters = Map.of("data", file.toString(), "metric", "hamming");
        check(parameters);

        Experiment peer = new Experiment(parameters).with("engine", "jvector");
        DataSet data = peer.source().load();
        assertThat(data.dimension()).isEqualTo(64);
        assertThatThrownBy(() -> peer.index(data)).hasMessageContainingAll("jvector", "hamming");
        assertThatThrownBy(() -> peer.with("data", "synthetic-900x32").source().load())
                .hasMessageContaining("hamming needs a file");
    }

    @Test
    void luceneTakesMoreThanItsUsualDimensions() throws IOException {
        check(Map.of("data", "synthetic-220x1100", "engine", "lucene"));
    }

    private static void check(Map<String, String> parameters) throws IOException {
        Experiment experiment = new Experiment(parameters);
        DataSet data = experiment.source().load();
        Engine engine = experiment.engine();
        try (Engine.Index index = engine.open(data, engine.cached(data, new Cache(cache)))) {
            for (Filter filter : List.of(
                    new Filter(1, Filter.Kind.RANDOM),
                    new Filter(0.5, Filter.Kind.RANDOM),
                    new Filter(0.1, Filter.Kind.CLUSTER))) {
                Workload workload = new Workload(data, 10, filter, 30, new Cache(cache));
                int[][] answers = index.search(workload, new Effort(200, 1)).answers(workload);
                assertThat(workload.recall(answers)).as("%s", filter).isGreaterThanOrEqualTo(0.95);
                if (filter.isActive()) {
                    BitSet passing = workload.passing().orElseThrow();
                    assertThat(Arrays.stream(answers).flatMapToInt(Arrays::stream))
                            .allMatch(passing::get);
                }
            }
        }
    }
}
