package io.github.nsg4j.index.read;

import io.github.nsg4j.index.segment.RefCounted;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The slots of one index, in which readers say what they hold. Each thread starts looking at a place of its own, so it keeps getting the same one. */
final class ReaderTable<T extends RefCounted> {
    static final int DEFAULT_SIZE =
            Math.max(64, Integer.highestOneBit(8 * Runtime.getRuntime().availableProcessors() - 1));

    private final List<ReaderSlot<T>> slots;
    private final AtomicLong serials = new AtomicLong();

    /** The size is a power of two. */
    ReaderTable(int size) {
        slots = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            slots.add(new ReaderSlot<>(true));
        }
    }

    /** A slot that now holds the version, or null when all are taken. */
    @Nullable
    ReaderSlot<T> claim(PublishedValue<T> version) {
        int start = (int) Thread.currentThread().threadId();
        for (int i = 0; i < slots.size(); i++) {
            ReaderSlot<T> slot = slots.get((start + i) & (slots.size() - 1));
            if (slot.claim(version)) {
                return slot;
            }
        }
        return null;
    }

    long nextSerial() {
        return serials.incrementAndGet();
    }

    boolean anyHolds(PublishedValue<T> version) {
        for (ReaderSlot<T> slot : slots) {
            if (slot.holds(version)) {
                return true;
            }
        }
        return false;
    }
}
