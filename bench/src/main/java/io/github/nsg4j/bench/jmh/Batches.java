package io.github.nsg4j.bench.jmh;

import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.bench.data.DataSet;
import io.github.nsg4j.bench.data.Workload;
import io.github.nsg4j.bench.engines.Experiment;
import io.github.nsg4j.bench.engines.NsgEngine;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;

/** An nsg4j index and its queries in batches. An operation is one query. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.Throughput)
@OperationsPerInvocation(Batches.SIZE)
public abstract class Batches extends QueryParameters {
    static final int SIZE = 1_000;

    NsgIndex index;
    SearchOptions options;

    private final AtomicInteger taken = new AtomicInteger();
    private float[][][] batches;

    /** Opens the index and measures recall. */
    @Setup
    public void open(BenchmarkParams trial) throws IOException {
        Experiment experiment = experiment(trial);
        DataSet vectors = experiment.source().load();
        Workload workload = experiment.workload(vectors);
        index = NsgIndex.open(experiment.index(vectors));
        index.preload();
        options = ((NsgEngine) experiment.engine()).options(workload, experiment.effort());
        float[][] all = workload.queries();
        batches = new float[Math.ceilDiv(all.length, SIZE)][SIZE][];
        for (int q = 0; q < batches.length * SIZE; q++) {
            batches[q / SIZE][q % SIZE] = all[q % all.length];
        }
        int[][] answers = index.searchAll(all, options).stream()
                .map(hits -> IntStream.range(0, hits.size())
                        .map(i -> (int) hits.id(i))
                        .toArray())
                .toArray(int[][]::new);
        RecallProfiler.report(trial, workload.recall(answers));
    }

    float[][] nextBatch() {
        return batches[Math.floorMod(taken.getAndIncrement(), batches.length)];
    }

    /** Closes the index. */
    @TearDown
    public void close() {
        index.close();
    }
}
