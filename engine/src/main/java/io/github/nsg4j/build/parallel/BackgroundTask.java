package io.github.nsg4j.build.parallel;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Work that threads cannot share, such as filling a file. It runs beside the build's loops, so that no core waits for
 * it. A build on one thread does it when it needs the result.
 */
public final class BackgroundTask<T> implements AutoCloseable {
    private final AtomicReference<@Nullable T> result = new AtomicReference<>();
    private final Loop loop;

    public interface Job<T> {
        T run() throws IOException;
    }

    public BackgroundTask(Workers workers, Job<T> job) {
        loop = new Loop(
                1,
                1,
                () -> _ -> {
                    try {
                        result.set(job.run());
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                () -> {});
        loop.startHelpers(workers.threads() > 1 ? 1 : 0);
    }

    public T result() {
        loop.lead(_ -> {});
        return Objects.requireNonNull(result.get());
    }

    /** Stops the job, if it still runs, and waits for that. */
    @Override
    public void close() {
        loop.abandon();
    }
}
