package io.github.nsg4j.search.queue;

import static io.github.nsg4j.kernels.LittleEndian.INT;

import java.lang.foreign.MemorySegment;

/**
 * Starts many cache misses at once. Java has no prefetch, so this reads a little from each cache line. The CPU overlaps
 * only the reads that fit in its window of instructions, so the offsets are listed first and read in a bare loop.
 */
public final class Prefetcher {
    private static final int LINE = 64;
    private static final int AT_ONCE = 4;

    private long[] offsets = new long[0];
    private int count;

    /** Keeps the JIT from dropping the reads. */
    private int sum;

    /** Lists {@code length} bytes at {@code pitch} times each {@link Scored} index in a range, for {@link #fetch}. */
    public void list(long[] scored, int from, int to, long pitch, int length) {
        // One read across the border of two lines fetches both.
        int reads = Math.ceilDiv(length + ((pitch & (LINE - 1)) == 0 ? 0 : LINE - 1), 2 * LINE);
        if (offsets.length < (to - from) * reads + AT_ONCE) {
            offsets = new long[2 * (to - from) * reads + AT_ONCE];
        }
        long[] list = offsets;
        int places = to - from;
        int listed = places * reads;
        for (int i = 0; i < places; i++) {
            long at = Scored.index(scored[from + i]) * pitch;
            long last = at + length - Integer.BYTES;
            long border = (at & -LINE) + LINE - 2;
            for (int slot = i; slot < listed; slot += places) {
                list[slot] = Math.min(border, last);
                border += 2 * LINE;
            }
        }
        list[listed] = 0;
        list[listed + 1] = 0;
        list[listed + 2] = 0;
        count = (listed + AT_ONCE - 1) & -AT_ONCE;
    }

    public void fetch(MemorySegment memory) {
        long[] list = offsets;
        int read = sum;
        for (int i = 0, end = count; i != end; i += AT_ONCE) {
            read += memory.get(INT, list[i]) + memory.get(INT, list[i + 1]);
            read += memory.get(INT, list[i + 2]) + memory.get(INT, list[i + 3]);
        }
        sum = read;
    }

    public void fetch(MemorySegment memory, long[] scored, int from, int to, long pitch, int length) {
        list(scored, from, to, pitch, length);
        fetch(memory);
    }
}
