package io.github.nsg4j.bench.jmh;

import io.github.nsg4j.bench.data.Cache;
import io.github.nsg4j.bench.data.DataSet;
import io.github.nsg4j.bench.engines.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.apache.lucene.util.IOUtils;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** Seconds from vectors on the heap to an index on disk. Each build has a new JVM, as most real builds do. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Fork(3)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
public class BuildBenchmark extends IndexParameters {
    @Param("nsg")
    String engine;

    /** 0 is all cores. */
    @Param("0")
    int buildThreads;

    private Engine builder;
    private DataSet vectors;

    /** Reads the vectors. */
    @Setup
    public void read(BenchmarkParams trial) throws IOException {
        vectors = experiment(trial).source().load();
        builder = experiment(trial).engineFor(vectors);
    }

    /** A folder that lasts for one build. */
    @State(Scope.Thread)
    public static class Target {
        private Path folder;

        /** Makes the folder. */
        @Setup(Level.Invocation)
        public void create() throws IOException {
            folder = Cache.standard().temporaryFolder();
        }

        /** Removes the folder. */
        @TearDown(Level.Invocation)
        public void remove() throws IOException {
            IOUtils.rm(folder);
        }
    }

    /** Builds the index. */
    @Benchmark
    public void build(Target target) throws IOException {
        builder.build(
                vectors, target.folder, buildThreads == 0 ? Runtime.getRuntime().availableProcessors() : buildThreads);
    }
}
