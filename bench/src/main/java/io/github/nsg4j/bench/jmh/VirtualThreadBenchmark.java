package io.github.nsg4j.bench.jmh;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Single searches, shared among tasks on a new virtual thread each, or on a pool of platform threads. */
@State(Scope.Benchmark)
public class VirtualThreadBenchmark extends Batches {
    @Param({"1", "2", "100"})
    int tasks;

    private ExecutorService virtualThreads;
    private ExecutorService platformThreads;

    /** Makes both executors. Neither has threads until it is used. */
    @Setup
    public void start() {
        virtualThreads = Executors.newVirtualThreadPerTaskExecutor();
        platformThreads = Executors.newFixedThreadPool(tasks);
    }

    /** Ends the threads. */
    @TearDown
    public void stop() {
        virtualThreads.close();
        platformThreads.close();
    }

    /** Searches on virtual threads. */
    @Benchmark
    public int virtual() throws InterruptedException, ExecutionException {
        return searchOn(virtualThreads);
    }

    /** Searches on platform threads. */
    @Benchmark
    public int platform() throws InterruptedException, ExecutionException {
        return searchOn(platformThreads);
    }

    private int searchOn(ExecutorService threads) throws InterruptedException, ExecutionException {
        float[][] batch = nextBatch();
        List<Future<Integer>> shares = new ArrayList<>();
        for (int task = 0; task < tasks; task++) {
            int first = task;
            shares.add(threads.submit(() -> searchShare(batch, first)));
        }
        int found = 0;
        for (Future<Integer> share : shares) {
            found += share.get();
        }
        return found;
    }

    private int searchShare(float[][] batch, int first) {
        int found = 0;
        for (int q = first; q < batch.length; q += tasks) {
            found += index.search(batch[q], options).size();
        }
        return found;
    }
}
