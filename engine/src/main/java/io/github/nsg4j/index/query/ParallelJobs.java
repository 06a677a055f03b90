package io.github.nsg4j.index.query;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Shares numbered jobs between the calling thread and the common pool. */
public final class ParallelJobs {
    private static final int MOST_AT_A_TIME = 32;

    private ParallelJobs() {}

    /** A range of jobs. */
    @FunctionalInterface
    public interface Range {
        /** Does the jobs from {@code from} up to, but not including, {@code to}. */
        void run(int from, int to);
    }

    /** Returns when all jobs are done, or throws what the first to fail threw once the others have stopped. */
    public static void run(int jobs, int threads, Range range) {
        int step = Math.clamp(jobs / (8L * threads), 1, MOST_AT_A_TIME);
        AtomicLong next = new AtomicLong();
        AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
        Runnable work = () -> {
            try {
                for (long from = next.getAndAdd(step); from < jobs; from = next.getAndAdd(step)) {
                    range.run((int) from, (int) Math.min(jobs, from + step));
                }
            } catch (RuntimeException e) {
                failure.compareAndSet(null, e);
                next.set(jobs);
            }
        };
        List<ForkJoinTask<?>> helpers = new ArrayList<>();
        for (int i = 1; i < Math.min(threads, jobs); i++) {
            helpers.add(ForkJoinTask.adapt(work).fork());
        }
        try {
            work.run();
        } finally {
            helpers.reversed().forEach(ForkJoinTask::join);
        }
        RuntimeException thrown = failure.get();
        if (thrown != null) {
            throw thrown;
        }
    }
}
