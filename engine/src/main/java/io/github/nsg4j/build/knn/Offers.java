package io.github.nsg4j.build.knn;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.nsg4j.search.queue.Prefetcher;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.invoke.VarHandle;

/**
 * A fixed table of candidate neighbours for each node. A slot keeps the least value offered to it, by compare-and-set,
 * so the outcome does not depend on the order of the offers.
 */
final class Offers {
    private static final VarHandle SLOT = JAVA_LONG.varHandle();

    private final int slots;
    private final long pitch;

    /** Holds each value's distance from the largest long, so that zero is an empty slot. */
    private final MemorySegment table;

    Offers(int nodes, int slots, SegmentAllocator zeroed) {
        this(zeroed.allocate((long) Long.BYTES * slots * nodes, Long.BYTES), (long) Long.BYTES * slots, slots);
    }

    /** Keeps each node's slots at a multiple of the pitch in zeroed memory. */
    Offers(MemorySegment table, long pitch, int slots) {
        this.table = table;
        this.pitch = pitch;
        this.slots = slots;
    }

    /** The value is not negative. */
    void offer(int node, int slot, long value) {
        long at = at(node, slot);
        long offered = Long.MAX_VALUE - value;
        long held = (long) SLOT.getOpaque(table, at);
        while (held < offered && !SLOT.compareAndSet(table, at, held, offered)) {
            held = (long) SLOT.getOpaque(table, at);
        }
    }

    /** Starts the cache misses for the tables of the first few of these nodes. */
    void fetch(long[] nodes, int count, Prefetcher prefetcher) {
        prefetcher.fetch(table, nodes, 0, count, pitch, Long.BYTES * slots);
    }

    /** Copies a node's values once all offers are in, and returns how many there are. */
    int read(int node, long[] out) {
        int count = 0;
        for (int slot = 0; slot < slots; slot++) {
            long held = table.get(JAVA_LONG, at(node, slot));
            out[count] = Long.MAX_VALUE - held;
            count += Long.signum(held);
        }
        return count;
    }

    private long at(int node, int slot) {
        return node * pitch + (long) Long.BYTES * slot;
    }
}
