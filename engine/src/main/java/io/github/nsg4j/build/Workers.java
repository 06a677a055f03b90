package io.github.nsg4j.build;

import io.github.nsg4j.ProgressListener;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the loops of a build on several threads. They share one counter and never wait for each other within a loop. The
 * calling thread works too; it alone reports progress, and interrupting it cancels the loop.
 */
final class Workers {
    /** For a loop inside another. */
    static final Workers INLINE = new Workers(1, (step, done, total) -> {}, "");

    private final int threads;
    private final ProgressListener progress;
    private final String step;

    Workers(int threads, ProgressListener progress, String step) {
        this.threads = threads;
        this.progress = progress;
        this.step = step;
    }

    int threads() {
        return threads;
    }

    /** The same workers, reporting under another name. */
    Workers named(String name) {
        return new Workers(threads, progress, name);
    }

    /** The same workers, reporting nothing. */
    Workers silent() {
        return new Workers(threads, INLINE.progress, step);
    }

    /**
     * Calls a task with each index below the count. Each thread makes its own task, which may so hold scratch space.
     *
     * @throws UncheckedIOException around an InterruptedIOException, when the calling thread is interrupted
     */
    void forEach(int count, int chunk, Supplier<? extends IntConsumer> tasks) {
        Loop loop = new Loop(count, chunk, tasks);
        List<Thread> helpers = new ArrayList<>();
        try {
            for (int helper = 1; helper < Math.min(threads, Math.ceilDiv(count, chunk)); helper++) {
                helpers.add(Thread.ofPlatform().daemon().name("nsg4j-build").start(() -> loop.work(false)));
            }
            loop.work(true);
        } catch (OutOfMemoryError noMoreThreads) {
            loop.fail(noMoreThreads);
        }
        helpers.forEach(loop::await);
        switch (loop.failure.get()) {
            case null -> progress.progress(step, count, count);
            case Error error -> throw error;
            case RuntimeException exception -> throw exception;
            case Throwable other -> throw new IllegalStateException(other);
        }
    }

    private final class Loop {
        private final AtomicLong next = new AtomicLong();
        private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        private final int count;
        private final int chunk;
        private final Supplier<? extends IntConsumer> tasks;

        Loop(int count, int chunk, Supplier<? extends IntConsumer> tasks) {
            this.count = count;
            this.chunk = chunk;
            this.tasks = tasks;
        }

        void work(boolean leads) {
            try {
                IntConsumer task = tasks.get();
                for (long from; failure.get() == null && (from = next.getAndAdd(chunk)) < count; ) {
                    if (leads) {
                        if (Thread.currentThread().isInterrupted()) {
                            throw cancelled();
                        }
                        progress.progress(step, from, count);
                    }
                    for (int index = (int) from; index < Math.min(count, from + chunk); index++) {
                        task.accept(index);
                    }
                }
            } catch (RuntimeException | Error e) {
                fail(e);
            }
        }

        /** A helper must be gone before its memory is unmapped, so an interrupt only hurries it. */
        void await(Thread helper) {
            boolean interrupted = false;
            while (helper.isAlive()) {
                try {
                    helper.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                    fail(cancelled());
                }
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }

        void fail(Throwable cause) {
            failure.compareAndSet(null, cause);
        }

        private static UncheckedIOException cancelled() {
            return new UncheckedIOException(new InterruptedIOException("the build was interrupted"));
        }
    }
}
