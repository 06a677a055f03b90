package io.github.nsg4j.build.input;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.build.parallel.Workspace;
import io.github.nsg4j.graph.Ints;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Finds the first row that holds each vector, in a hash table that threads fill at once. Left alone, copies of a vector
 * would fill each other's edge lists.
 */
public final class Duplicates {
    private static final VarHandle SLOT = JAVA_INT.varHandle();

    private final Rows rows;
    private final long mask;

    /** A slot holds 1 + the least row added so far with the slot's vector, or 0. */
    private final MemorySegment table;

    /** More bits of each row's hash, so that only a true copy has its vector read again. */
    private final Ints marks;

    Duplicates(Rows rows, SegmentAllocator zeroed) {
        marks = Ints.allocate(zeroed, rows.count());
        this.rows = rows;
        mask = 4L * Integer.highestOneBit(rows.count()) - 1;
        table = zeroed.allocate(Integer.BYTES * (mask + 1), Integer.BYTES);
    }

    /** Returns, for each row, the first row with the same vector. */
    public static Ints firstRows(Rows rows, Workspace workspace, Workers workers) {
        Ints first = Ints.allocate(workspace, rows.count());
        try (Workspace temporary = workspace.temporary()) {
            Duplicates duplicates = new Duplicates(rows, temporary);
            workers.forEach(rows.count(), 128, () -> duplicates.adder(first));
            workers.forEach(
                    rows.count(),
                    4096,
                    () -> row -> first.set(row, duplicates.firstRowIn(Integer.toUnsignedLong(first.get(row)))));
        }
        return first;
    }

    private IntConsumer adder(Ints slots) {
        int[] bits = new int[rows.width()];
        return row -> slots.set(row, (int) add(row, bits));
    }

    /** Adds a row, and returns its vector's slot. */
    long add(int row, int[] scratch) {
        MemorySegment.copy(rows.memory(), JAVA_INT, rows.at(row), scratch, 0, scratch.length);
        long hash = hash(scratch);
        marks.set(row, (int) hash);
        long slot = hash >>> 32 & mask;
        while (true) {
            int held = (int) SLOT.getVolatile(table, Integer.BYTES * slot);
            if (held != 0 && !sameVector(held - 1, row)) {
                slot = (slot + 1) & mask;
            } else if ((held != 0 && held <= row) || SLOT.compareAndSet(table, Integer.BYTES * slot, held, row + 1)) {
                return slot;
            }
        }
    }

    int firstRowIn(long slot) {
        return table.getAtIndex(JAVA_INT, slot) - 1;
    }

    /** Mixes each value before summing, as the low bits of whole-number floats are all zero. */
    private static long hash(int[] bits) {
        for (int d = 0; d < bits.length; d++) {
            int spread = (bits[d] ^ (bits[d] >>> 16)) * 0x9E3779B1;
            bits[d] = spread ^ (spread >>> 15);
        }
        return Arrays.hashCode(bits) * 0x9E3779B97F4A7C15L;
    }

    private boolean sameVector(int a, int b) {
        long length = (long) Float.BYTES * rows.width();
        MemorySegment memory = rows.memory();
        return marks.get(a) == marks.get(b)
                && MemorySegment.mismatch(
                                memory, rows.at(a), rows.at(a) + length, memory, rows.at(b), rows.at(b) + length)
                        < 0;
    }
}
