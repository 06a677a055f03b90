package io.github.nsg4j.build;

import static io.github.nsg4j.kernels.LittleEndian.FLOAT;

import java.lang.foreign.MemorySegment;

/** Rows of floats outside the heap: every {@code span}-th of those in the memory. */
record Rows(MemorySegment memory, int count, int width, int span) {
    Rows(MemorySegment memory, int count, int width) {
        this(memory, count, width, 1);
    }

    long at(int row) {
        return (long) Float.BYTES * width * span * row;
    }

    void read(int row, float[] out, int outAt) {
        MemorySegment.copy(memory, FLOAT, at(row), out, outAt, width);
    }

    void write(int row, float[] values) {
        MemorySegment.copy(values, 0, memory, FLOAT, at(row), width);
    }

    Rows every(int step) {
        return new Rows(memory, Math.ceilDiv(count, step), width, span * step);
    }
}
