package io.github.nsg4j;

/** Hears how far a build has come. It may be called from any build thread, and should return quickly. */
@FunctionalInterface
public interface ProgressListener {
    /** Reports that {@code done} of the {@code total} units of a step are finished. */
    void progress(String step, long done, long total);
}
