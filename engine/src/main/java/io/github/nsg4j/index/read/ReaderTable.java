package io.github.nsg4j.index.read;

import io.github.nsg4j.index.segment.RefCounted;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A bounded pool of pins. Each thread starts looking at a place of its own, so it keeps getting the same one. */
final class ReaderTable<T extends RefCounted> {
    private static final int STRIPES =
            Integer.highestOneBit(4 * Runtime.getRuntime().availableProcessors() - 1);
    static final int DEFAULT_SIZE = Math.max(64, 2 * STRIPES);

    private final List<ReaderSlot<T>> pins;
    private final AtomicLong serials = new AtomicLong();

    /** The size is a power of two. */
    ReaderTable(int size) {
        pins = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            pins.add(new ReaderSlot<>(true));
        }
    }

    /** A pin that now holds the version, or null when all are taken. */
    @Nullable
    ReaderSlot<T> claim(PublishedValue<T> version) {
        Thread thread = Thread.currentThread();
        // Virtual threads are many but few run at once: fewer stripes keep their scratch in the cache.
        int start = (int) thread.threadId() & (thread.isVirtual() ? STRIPES - 1 : -1);
        for (int i = 0; i < pins.size(); i++) {
            ReaderSlot<T> pin = pins.get((start + i) & (pins.size() - 1));
            if (pin.claim(version)) {
                return pin;
            }
        }
        return null;
    }

    long nextSerial() {
        return serials.incrementAndGet();
    }

    boolean anyHolds(PublishedValue<T> version) {
        for (ReaderSlot<T> pin : pins) {
            if (pin.holds(version)) {
                return true;
            }
        }
        return false;
    }
}
