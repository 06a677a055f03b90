package io.github.nsg4j.build.parallel;

import io.github.nsg4j.graph.Ints;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.foreign.ValueLayout;

/**
 * Values gathered by key: count every key, seal, then add every value. Threads may count, or add, at once, each for its
 * own keys. A key's values keep their order.
 */
public final class Groups {
    /** Slot key + 1 holds the key's count, then where its next value goes, and so at last where its values end. */
    private final MemorySegment cursors;

    private final Ints values;
    private final int keys;

    public Groups(int keys, long capacity, SegmentAllocator zeroed) {
        this.keys = keys;
        cursors = zeroed.allocate(Long.BYTES * (keys + 1L), Long.BYTES);
        values = Ints.allocate(zeroed, capacity);
    }

    public void count(int key) {
        advance(key);
    }

    public void seal() {
        long start = 0;
        for (long slot = 1; slot <= keys; slot++) {
            long count = cursors.getAtIndex(ValueLayout.JAVA_LONG, slot);
            cursors.setAtIndex(ValueLayout.JAVA_LONG, slot, start);
            start += count;
        }
    }

    public void add(int key, int value) {
        values.set(advance(key), value);
    }

    /** Where a key's values begin, which is where the previous key's end. */
    public long start(int key) {
        return cursors.getAtIndex(ValueLayout.JAVA_LONG, key);
    }

    public int size(int key) {
        return (int) (start(key + 1) - start(key));
    }

    public Ints get(int key) {
        return values.slice(start(key), start(key + 1));
    }

    /** All values, key by key. */
    public Ints values() {
        return values;
    }

    private long advance(int key) {
        long cursor = start(key + 1);
        cursors.setAtIndex(ValueLayout.JAVA_LONG, key + 1L, cursor + 1);
        return cursor;
    }
}
