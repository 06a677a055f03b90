package io.github.nsg4j.search;

import static io.github.nsg4j.kernels.LittleEndian.INT;

import java.lang.foreign.MemorySegment;

/**
 * Starts many cache misses at once. Java has no prefetch, so this reads a little from each cache line, in as few
 * instructions as it can: the CPU overlaps only the reads that fit in its window.
 */
public final class Prefetcher {
    private static final int LINE = 64;

    /** Keeps the JIT from dropping the reads. */
    private int sum;

    /** Fetches {@code length} bytes at {@code pitch} times each {@link Scored} index in a range. */
    public void fetch(MemorySegment memory, long[] scored, int from, int to, long pitch, int length) {
        int read = sum;
        for (int i = from; i < to; i++) {
            long at = Scored.index(scored[i]) * pitch;
            long last = at + length - Integer.BYTES;
            // One read across the border of two lines fetches both. The min also keeps C2 from unrolling.
            for (long border = (at & -LINE) + LINE - 2; border < last; border = Math.min(border + 2 * LINE, last)) {
                read += memory.get(INT, border);
            }
            read += memory.get(INT, last);
        }
        sum = read;
    }
}
