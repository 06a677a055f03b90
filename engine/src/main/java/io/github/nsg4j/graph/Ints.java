package io.github.nsg4j.graph;

import static io.github.nsg4j.kernels.LittleEndian.INT;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;

/** An array of little-endian ints outside the heap. */
public record Ints(MemorySegment memory) {
    public static final Ints NONE = new Ints(MemorySegment.NULL);

    public static Ints allocate(SegmentAllocator allocator, long size) {
        return new Ints(allocator.allocate(Integer.BYTES * size, Long.BYTES));
    }

    public long size() {
        return memory.byteSize() / Integer.BYTES;
    }

    public int get(long index) {
        return memory.get(INT, Integer.BYTES * index);
    }

    public void set(long index, int value) {
        memory.set(INT, Integer.BYTES * index, value);
    }

    public Ints slice(long from, long to) {
        return new Ints(memory.asSlice(Integer.BYTES * from, Integer.BYTES * (to - from)));
    }
}
