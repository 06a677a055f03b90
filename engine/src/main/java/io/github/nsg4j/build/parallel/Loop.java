package io.github.nsg4j.build.parallel;

import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Calls a task with each index below a count. Threads share one counter and never wait for each other on the way. Each
 * makes its own task, which may so hold scratch space. The first failure stops them all.
 */
final class Loop {
    private final AtomicLong next = new AtomicLong();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final List<Thread> helpers = new ArrayList<>();
    private final int count;
    private final int chunk;
    private final Supplier<? extends IntConsumer> tasks;
    private final Runnable afterChunk;

    Loop(int count, int chunk, Supplier<? extends IntConsumer> tasks, Runnable afterChunk) {
        this.afterChunk = afterChunk;
        this.count = count;
        this.chunk = chunk;
        this.tasks = tasks;
    }

    void startHelpers(int wanted) {
        try {
            while (helpers.size() < wanted) {
                helpers.add(Thread.ofPlatform().daemon().name("nsg4j-build").start(() -> work(_ -> {})));
            }
        } catch (OutOfMemoryError noMoreThreads) {
            fail(noMoreThreads);
        }
    }

    /**
     * Works too, telling how far the loop has come, and returns once all of it is done.
     *
     * @throws UncheckedIOException around an InterruptedIOException, when the calling thread is interrupted
     */
    void lead(LongConsumer progress) {
        work(done -> {
            if (Thread.currentThread().isInterrupted()) {
                throw cancelled();
            }
            progress.accept(done);
        });
        helpers.forEach(this::await);
        switch (failure.get()) {
            case null -> {}
            case Error error -> throw error;
            case RuntimeException exception -> throw exception;
            case Throwable other -> throw new IllegalStateException(other);
        }
    }

    /** Stops any helpers, without asking how they fared. */
    void abandon() {
        helpers.forEach(Thread::interrupt);
        helpers.forEach(this::await);
    }

    private void work(LongConsumer beforeChunk) {
        try {
            IntConsumer task = tasks.get();
            for (long from; failure.get() == null && (from = next.getAndAdd(chunk)) < count; ) {
                beforeChunk.accept(from);
                for (int index = (int) from; index < Math.min(count, from + chunk); index++) {
                    task.accept(index);
                }
                afterChunk.run();
            }
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }

    /** A helper must be gone before its memory is unmapped, so an interrupt only hurries it. */
    private void await(Thread helper) {
        boolean interrupted = false;
        while (helper.isAlive()) {
            try {
                helper.join();
            } catch (InterruptedException e) {
                interrupted = true;
                fail(cancelled());
                helper.interrupt();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void fail(Throwable cause) {
        failure.compareAndSet(null, cause);
    }

    private static UncheckedIOException cancelled() {
        return new UncheckedIOException(new InterruptedIOException("the build was interrupted"));
    }
}
