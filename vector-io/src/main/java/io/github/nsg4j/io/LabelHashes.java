package io.github.nsg4j.io;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.concurrent.ThreadLocalRandom;

/** A set of labels kept as 64-bit hashes off the heap. It may mistake a new label for an old one, never the reverse. */
@SuppressWarnings("MustBeClosedChecker") // It owns its arena, and closes it.
final class LabelHashes implements AutoCloseable {
    private static final long EMPTY = 0;

    /** Differs from run to run, so that no file can be made of labels that collide. */
    private final long seed = ThreadLocalRandom.current().nextLong();

    private Arena arena = Arena.ofConfined();
    private long capacity = 1024;
    private MemorySegment slots = arena.allocate(ValueLayout.JAVA_LONG, capacity);
    private long size;

    /** Adds a label; false when it has probably been added before. */
    boolean add(String label) {
        if (4 * size >= 3 * capacity) {
            grow();
        }
        long hash = seed;
        for (int i = 0; i < label.length(); i++) {
            hash = (hash ^ label.charAt(i)) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 32;
        }
        boolean added = insert(hash == EMPTY ? 1 : hash);
        size += added ? 1 : 0;
        return added;
    }

    private boolean insert(long hash) {
        for (long slot = hash & (capacity - 1); ; slot = (slot + 1) & (capacity - 1)) {
            long present = slots.getAtIndex(ValueLayout.JAVA_LONG, slot);
            if (present == EMPTY || present == hash) {
                slots.setAtIndex(ValueLayout.JAVA_LONG, slot, hash);
                return present == EMPTY;
            }
        }
    }

    private void grow() {
        MemorySegment old = slots;
        try (Arena _ = arena) {
            arena = Arena.ofConfined();
            slots = arena.allocate(ValueLayout.JAVA_LONG, 2 * capacity);
            capacity *= 2;
            for (long slot = 0; slot < capacity / 2; slot++) {
                long hash = old.getAtIndex(ValueLayout.JAVA_LONG, slot);
                if (hash != EMPTY) {
                    insert(hash);
                }
            }
        }
    }

    @Override
    public void close() {
        arena.close();
    }
}
