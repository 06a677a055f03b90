package io.github.nsg4j.live;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * One reader's claim on a version, and the scratch it searches with. Holding a pin keeps the version alive without
 * touching a counter that other threads share.
 */
public final class Pin<T extends Counted> implements AutoCloseable {
    /** The claim sits in the middle of an otherwise unused array, so that no other thread writes near it. */
    private static final int MIDDLE = 16;

    private static final long FREE = 0;

    /** A number, since storing a reference would write to the collector's card table, which threads share. */
    private final AtomicLongArray claim = new AtomicLongArray(2 * MIDDLE);

    private final boolean pooled;
    private @Nullable Version<T> lastClaimed;
    private @Nullable Search search;

    Pin(boolean pooled) {
        this.pooled = pooled;
    }

    boolean claim(Version<T> version) {
        if (claim.get(MIDDLE) != FREE || !claim.compareAndSet(MIDDLE, FREE, version.serial)) {
            return false;
        }
        if (lastClaimed != version) {
            lastClaimed = version;
        }
        return true;
    }

    boolean holds(Version<T> version) {
        return claim.get(MIDDLE) == version.serial;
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
        claim.set(MIDDLE, FREE);
        if (pooled) {
            version.unpinned();
        } else {
            version.release();
        }
    }

    private Version<T> version() {
        return Objects.requireNonNull(lastClaimed);
    }
}
