package io.github.nsg4j.io;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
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

    /** Returns the distances that the file, or a folder's files, state. */
    default List<StatedMetric> statedMetrics() {
        return List.of();
    }

    /** Whether the file stores each value as an 8-bit integer, as packed bits are stored. */
    default boolean holdsBytes() {
        return false;
    }

    /** Reads the next row into the first {@link #dimension()} elements of {@code out}; false at the end. */
    boolean next(float[] out) throws IOException;

    /** Returns the id or label of the row just read, as the file spells it, or null when the file has none. */
    @Nullable
    String label();

    /**
     * Returns the row's value in each column that {@link ReadOptions#keep()} asks for: null where it has none, a
     * {@link TextCell} where the file states no type, and otherwise a number, boolean, string or instant, or a list.
     */
    default Map<String, @Nullable Object> attributes() throws IOException {
        return Map.of();
    }

    /** Names the row just read: {@code base.csv, line 12} (lines count from 1) or {@code base.npy, row 0}. */
    String place();
}
