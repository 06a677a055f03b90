package io.github.nsg4j.build.parallel;

import io.github.nsg4j.ProgressListener;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/**
 * Runs the loops of a build on several threads. The calling thread works too; it alone reports progress, and
 * interrupting it cancels the loop.
 *
 * @param afterChunk what each thread does between its chunks of a loop
 */
public record Workers(int threads, ProgressListener progress, String step, Runnable afterChunk) {
    /** For a loop inside another. */
    public static final Workers INLINE = silent(1);

    public static Workers silent(int threads) {
        return new Workers(threads, (_, _, _) -> {}, "", () -> {});
    }

    /** The same workers, reporting nothing. */
    public Workers silent() {
        return new Workers(threads, (_, _, _) -> {}, step, afterChunk);
    }

    /** The same workers, reporting under another name. */
    public Workers named(String name) {
        return new Workers(threads, progress, name, afterChunk);
    }

    /** Runs a {@link Loop} to its end. */
    public void forEach(int count, int chunk, Supplier<? extends IntConsumer> tasks) {
        Loop loop = new Loop(count, chunk, tasks, afterChunk);
        loop.startHelpers(Math.min(threads, Math.ceilDiv(count, chunk)) - 1);
        loop.lead(done -> progress.progress(step, done, count));
        progress.progress(step, count, count);
    }
}
