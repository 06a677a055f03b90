package io.github.nsg4j.spark;

import java.io.Serializable;

/**
 * Adjusts the engine's options. It is sent to the executors and runs there, so a lambda may capture only serializable
 * values.
 *
 * @param <T> the engine's build or search options
 */
@FunctionalInterface
public interface Tuning<T> extends Serializable {
    /** The given options, changed through their {@code with} methods. */
    T apply(T options);
}
