package io.github.nsg4j.store;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Row numbers in some order, off the heap. The order 0, 1, 2... takes no memory. */
public final class RowList {
    private final @Nullable MemorySegment rows;
    private final int size;

    private RowList(@Nullable MemorySegment rows, int size) {
        this.rows = rows;
        this.size = size;
    }

    public static RowList ascending(int size) {
        return new RowList(null, size);
    }

    public static RowList stored(MemorySegment rows) {
        return new RowList(rows, Math.toIntExact(rows.byteSize() / Integer.BYTES));
    }

    public int size() {
        return size;
    }

    public int get(int index) {
        return rows == null ? index : rows.getAtIndex(Bytes.INT, index);
    }

    /** The bytes of a list that was filtered or sorted. */
    public MemorySegment memory() {
        return Objects.requireNonNull(rows).asSlice(0, (long) size * Integer.BYTES);
    }

    public RowList filter(IntPredicate keep, Buffers buffers) throws IOException {
        MemorySegment kept = buffers.allocate((long) size * Integer.BYTES);
        int count = 0;
        for (int i = 0; i < size; i++) {
            if (keep.test(get(i))) {
                kept.setAtIndex(Bytes.INT, count++, get(i));
            }
        }
        return new RowList(kept, count);
    }

    /** A stable merge sort. */
    public RowList sort(IntBinaryOperator comparison, Buffers buffers) throws IOException {
        MemorySegment sorted = filter(row -> true, buffers).memory();
        sort(sorted, filter(row -> true, buffers).memory(), 0, size, comparison);
        return new RowList(sorted, size);
    }

    /** In a sorted list, the last row that compares equal to a target, or -1. */
    public int findLast(IntUnaryOperator compareWithTarget) {
        int found = -1;
        int low = 0;
        int high = size - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = compareWithTarget.applyAsInt(get(middle));
            if (order > 0) {
                high = middle - 1;
            } else {
                found = order == 0 ? get(middle) : found;
                low = middle + 1;
            }
        }
        return found;
    }

    /** How many rows from this index on, and before the end, follow each other without a gap. */
    public int runLength(int index, int end) {
        int next = rows == null ? end : index + 1;
        while (next < end && get(next) == get(next - 1) + 1) {
            next++;
        }
        return next - index;
    }

    /** Sorts a range of the target. The spare holds the same rows there, and is overwritten. */
    private static void sort(
            MemorySegment target, MemorySegment spare, int from, int to, IntBinaryOperator comparison) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        sort(spare, target, from, middle, comparison);
        sort(spare, target, middle, to, comparison);
        int left = from;
        int right = middle;
        for (int at = from; at < to; at++) {
            boolean takeLeft = right == to
                    || (left < middle
                            && comparison.applyAsInt(
                                            spare.getAtIndex(Bytes.INT, left), spare.getAtIndex(Bytes.INT, right))
                                    <= 0);
            target.setAtIndex(Bytes.INT, at, spare.getAtIndex(Bytes.INT, takeLeft ? left++ : right++));
        }
    }
}
