package io.github.nsg4j.examples;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Hits;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.SearchOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** A JMH experiment to copy: what does a wider beam cost in latency, and gain in recall? */
@State(Scope.Thread)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(
        value = 1,
        jvmArgsAppend = {"--add-modules=jdk.incubator.vector", "--enable-native-access=ALL-UNNAMED"})
@SuppressWarnings("NullAway.Init") // JMH calls build() first.
public class BeamExperiment {
    private static final int K = 10;

    /** The search's pool size. */
    @Param({"10", "40", "160"})
    public int beam;

    /** The number of synthetic rows. */
    @Param("20000")
    public int rows;

    private final float[][] queries =
            IntStream.range(0, 500).mapToObj(i -> RandomVectors.of(-1 - i)).toArray(float[][]::new);
    private Path folder;
    private NsgIndex index;
    private SearchOptions options;
    private int next;

    /** Builds the index and prints the recall of this beam. */
    @Setup
    public void build() throws IOException {
        folder = Files.createTempDirectory("beam-experiment");
        try (NsgWriter writer = NsgWriter.create(folder, RandomVectors.DIMENSION, BuildOptions.of(Metric.L2))) {
            for (long id = 0; id < rows; id++) {
                writer.add(id, RandomVectors.of(id));
            }
            writer.commit();
        }
        index = NsgIndex.open(folder);
        options = SearchOptions.top(K).withBeam(beam);
        System.out.printf(Locale.ROOT, "recall at beam %d: %.3f%n", beam, recall());
    }

    /** One query. */
    @Benchmark
    public Hits search() {
        next = (next + 1) % queries.length;
        return index.search(queries[next], options);
    }

    /** Removes the index. */
    @TearDown
    public void remove() throws IOException {
        index.close();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }
        Files.delete(folder);
    }

    double recall() {
        long found = 0;
        for (float[] query : queries) {
            float kth = index.search(query, options.withExact()).distance(K - 1);
            Hits hits = index.search(query, options);
            found += IntStream.range(0, hits.size())
                    .filter(i -> hits.distance(i) <= kth)
                    .count();
        }
        return (double) found / (K * queries.length);
    }
}
