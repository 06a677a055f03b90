package io.github.nsg4j.live;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * One reader's claim on a version, and the scratch it searches with. Holding a pin keeps the version alive without
 * touching a counter that other threads share.
 */
public final class Pin<T extends Counted> implements AutoCloseable {
    /** The claim sits in the middle of an otherwise unused array, so that no other thread writes near it. */
    private static final int MIDDLE = 32;

    private final AtomicReferenceArray<@Nullable Version<T>> cell = new AtomicReferenceArray<>(2 * MIDDLE);
    private final boolean pooled;
    private @Nullable Search search;

    Pin(boolean pooled) {
        this.pooled = pooled;
    }

    boolean claim(Version<T> version) {
        return holds(null) && cell.compareAndSet(MIDDLE, null, version);
    }

    boolean holds(@Nullable Version<T> version) {
        return cell.get(MIDDLE) == version;
    }

    /** What is pinned. */
    public T value() {
        return version().value();
    }

    /** Scratch that is this reader's alone until it closes the pin. */
    public Search search() {
        if (search == null) {
            search = new Search();
        }
        return search;
    }

    @Override
    public void close() {
        Version<T> version = version();
        cell.set(MIDDLE, null);
        if (pooled) {
            version.unpinned();
        } else {
            version.release();
        }
    }

    private Version<T> version() {
        return Objects.requireNonNull(cell.getPlain(MIDDLE));
    }
}
