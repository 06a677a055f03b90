package io.github.nsg4j.io;

import io.github.nsg4j.Metric;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Streams the rows of one vector file, in constant heap. For one thread. */
public interface VectorReader extends Closeable {
    /** Returns the length of every vector, from 1 to 65,536. */
    int dimension();

    /** Returns the number of rows, where the file states it. */
    default OptionalLong rows() {
        return OptionalLong.empty();
    }

    /** Returns the metric, where the file states it. */
    default Optional<Metric> metric() {
        return Optional.empty();
    }

    /** Reads the next row into the first {@link #dimension()} elements of {@code out}; false at the end. */
    boolean next(float[] out) throws IOException;

    /** Returns the id or label of the row just read, as the file spells it, or null when the file has none. */
    @Nullable
    String label();

    /** Names the row just read: {@code base.csv, line 12} (lines count from 1) or {@code base.npy, row 0}. */
    String place();
}
