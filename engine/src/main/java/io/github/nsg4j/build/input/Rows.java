package io.github.nsg4j.build.input;

import static io.github.nsg4j.kernels.Kernels.DISTANCES;
import static io.github.nsg4j.kernels.LittleEndian.FLOAT;

import io.github.nsg4j.search.queue.Prefetcher;
import java.lang.foreign.MemorySegment;

/** Rows of floats outside the heap: the first {@code width} of each {@code pitch}, in every {@code span}-th row. */
public record Rows(MemorySegment memory, int count, int width, int pitch, int span) {
    public Rows(MemorySegment memory, int count, int width) {
        this(memory, count, width, width, 1);
    }

    public long at(int row) {
        return (long) Float.BYTES * pitch * span * row;
    }

    public void read(int row, float[] out, int outAt) {
        MemorySegment.copy(memory, FLOAT, at(row), out, outAt, width);
    }

    public void write(int row, float[] values) {
        MemorySegment.copy(values, 0, memory, FLOAT, at(row), width);
    }

    public Rows every(int step) {
        return new Rows(memory, Math.ceilDiv(count, step), width, pitch, span * step);
    }

    /** Rotated points keep their distances roughly, up to a factor, in a few hundred of their coordinates. */
    public Rows leading(int coordinates) {
        return new Rows(memory, count, Math.min(width, coordinates), pitch, span);
    }

    public float squaredTo(float[] point, int row) {
        return DISTANCES.squared(point, width, memory, at(row), 1);
    }

    /** Starts the cache misses for a range of these {@link io.github.nsg4j.search.queue.Scored} rows. */
    public void fetch(long[] scored, int from, int to, Prefetcher prefetcher) {
        prefetcher.fetch(memory, scored, from, to, at(1), Float.BYTES * width);
    }
}
