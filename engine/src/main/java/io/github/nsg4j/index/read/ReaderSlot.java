package io.github.nsg4j.index.read;

import io.github.nsg4j.index.segment.RefCounted;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One reader's hold on a value, which keeps it alive without touching a counter that other threads share. */
public final class ReaderSlot<T extends RefCounted> implements AutoCloseable {
    private final Claim claim = new Claim();
    private final boolean pooled;
    private @Nullable PublishedValue<T> lastClaimed;

    ReaderSlot(boolean pooled) {
        this.pooled = pooled;
    }

    boolean claim(PublishedValue<T> version) {
        if (!claim.take(version.serial)) {
            return false;
        }
        if (lastClaimed != version) {
            lastClaimed = version;
        }
        return true;
    }

    boolean holds(PublishedValue<T> version) {
        return claim.is(version.serial);
    }

    /** What is pinned. */
    public T value() {
        return version().value();
    }

    @Override
    public void close() {
        PublishedValue<T> version = version();
        claim.free();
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
