package io.github.nsg4j.bench.jmh;

import io.github.nsg4j.Hits;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** {@code searchAll} against a loop of {@code search}. */
@State(Scope.Benchmark)
public class BatchBenchmark extends Batches {
    /** A call a query. */
    @Benchmark
    public List<Hits> singleCalls() {
        List<Hits> answers = new ArrayList<>(SIZE);
        for (float[] query : nextBatch()) {
            answers.add(index.search(query, options));
        }
        return answers;
    }

    /** A call a batch, on the calling thread. */
    @Benchmark
    public List<Hits> batchOnOneThread() {
        return index.searchAll(nextBatch(), options, 1);
    }

    /** A call a batch, on all cores. */
    @Benchmark
    public List<Hits> batchOnAllCores() {
        return index.searchAll(nextBatch(), options);
    }
}
