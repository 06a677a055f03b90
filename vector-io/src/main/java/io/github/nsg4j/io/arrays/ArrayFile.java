package io.github.nsg4j.io.arrays;

import io.github.nsg4j.io.StatedMetric;
import io.github.nsg4j.io.matrix.NamedArray;
import java.io.Closeable;
import java.util.List;
import java.util.Map;

/** A file of named arrays. Closing it ends all reading from them. */
public interface ArrayFile extends Closeable {
    String name();

    /** The arrays by name, in order. */
    Map<String, NamedArray> arrays();

    default List<StatedMetric> statedMetrics() {
        return List.of();
    }
}
