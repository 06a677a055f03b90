package io.github.nsg4j.index.read;

import io.github.nsg4j.index.segment.RefCounted;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * One reader's claim on a version, and the scratch it searches with. Holding a pin keeps the version alive without
 * touching a counter that other threads share.
 */
public final class ReaderSlot<T extends RefCounted> implements AutoCloseable {
    /** The claim sits in the middle of an otherwise unused array, so that no other thread writes near it. */
    private static final int MIDDLE = 16;

    private static final long FREE = 0;

    /** A number, since storing a reference would write to the collector's card table, which threads share. */
    private final AtomicLongArray claim = new AtomicLongArray(2 * MIDDLE);

    private final boolean pooled;
    private @Nullable PublishedValue<T> lastClaimed;
    private @Nullable IndexSearcher search;

    ReaderSlot(boolean pooled) {
        this.pooled = pooled;
    }

    boolean claim(PublishedValue<T> version) {
        if (claim.get(MIDDLE) != FREE || !claim.compareAndSet(MIDDLE, FREE, version.serial)) {
            return false;
        }
        if (lastClaimed != version) {
            lastClaimed = version;
        }
        return true;
    }

    boolean holds(PublishedValue<T> version) {
        return claim.get(MIDDLE) == version.serial;
    }

    /** What is pinned. */
    public T value() {
        return version().value();
    }

    /** Scratch that is this reader's alone until it closes the pin. */
    public IndexSearcher search() {
        if (search == null) {
            search = new IndexSearcher();
        }
        return search;
    }

    @Override
    public void close() {
        PublishedValue<T> version = version();
        claim.set(MIDDLE, FREE);
        if (pooled) {
            version.unpinned();
        } else {
            version.release();
        }
    }

    private PublishedValue<T> version() {
        return Objects.requireNonNull(lastClaimed);
    }
}
