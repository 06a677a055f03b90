package io.github.nsg4j.langchain4j;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of one kind under one metadata key, each with its row's slot, sorted when first asked. Any number of
 * threads may {@link #mark} at once, but not during an {@link #add}.
 */
final class Column {
    private final ValueKind kind;
    private Object[] values = {};
    private int[] slots = {};
    private int size;

    /** The entries before this position are in order. */
    private int sorted;

    Column(ValueKind kind) {
        this.kind = kind;
    }

    void add(Object value, int slot) {
        if (size == values.length) {
            values = Arrays.copyOf(values, size + size / 2 + 1);
            slots = Arrays.copyOf(slots, values.length);
        }
        // The segments of a document come together and repeat its metadata: one copy serves them all.
        values[size] = size > 0 && value.equals(values[size - 1]) ? values[size - 1] : value;
        slots[size++] = slot;
    }

    /**
     * Sets the bit of every slot in {@code among} whose value gets this verdict, and perhaps of other slots. Only a
     * value in {@code among} can raise a type error.
     */
    void mark(Comparison comparison, boolean verdict, BitSet among, long[] bits) {
        sort();
        if (comparison.follows(kind)) {
            markStretches(comparison, verdict, bits);
            return;
        }
        Object tested = null;
        boolean wanted = false;
        for (int at = 0; at < size; at++) {
            if (among.get(slots[at])) {
                if (!values[at].equals(tested)) {
                    tested = values[at];
                    wanted = comparison.passes(tested) == verdict;
                }
                if (wanted) {
                    set(at, at + 1, bits);
                }
            }
        }
    }

    /** The pivots cut the values into three classes, and one member of each answers for all. */
    private void markStretches(Comparison comparison, boolean verdict, long[] bits) {
        Stretches below = new Stretches(comparison, verdict, bits);
        Stretches equal = new Stretches(comparison, verdict, bits);
        Stretches above = new Stretches(comparison, verdict, bits);
        Object[] pivots = comparison.pivots().toArray();
        Arrays.sort(pivots, kind);
        int done = 0;
        for (int i = 0; i < pivots.length; i++) {
            int start = firstPast(pivots[i], done, size, true);
            (i == 0 ? below : above).mark(done, start);
            done = firstPast(pivots[i], start, size, false);
            equal.mark(start, done);
        }
        above.mark(done, size);
    }

    private void set(int from, int to, long[] bits) {
        for (int at = from; at < to; at++) {
            bits[slots[at] >>> 6] |= 1L << slots[at];
        }
    }

    /** The first position in the range whose value is greater, or if asked also equal; else the range's end. */
    private int firstPast(Object value, int from, int to, boolean orEqual) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int order = kind.compare(values[middle], value);
            if (order > 0 || (orEqual && order == 0)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** Merges the new entries in from the back, so that a few additions cost a few array copies. */
    private synchronized void sort() {
        List<Entry> fresh = new ArrayList<>(size - sorted);
        for (int at = sorted; at < size; at++) {
            fresh.add(new Entry(values[at], slots[at]));
        }
        fresh.sort(Comparator.comparing(Entry::value, kind));
        int end = sorted;
        Object shared = null;
        for (int i = fresh.size() - 1; i >= 0; i--) {
            Entry entry = fresh.get(i);
            int start = firstPast(entry.value(), 0, end, false);
            System.arraycopy(values, start, values, start + i + 1, end - start);
            System.arraycopy(slots, start, slots, start + i + 1, end - start);
            if (shared == null || !shared.equals(entry.value())) {
                shared = entry.value();
            }
            values[start + i] = shared;
            slots[start + i] = entry.slot();
            end = start;
        }
        sorted = size;
    }

    private record Entry(Object value, int slot) {}

    /** Stretches of values that all get the same verdict. */
    private final class Stretches {
        private final Comparison comparison;
        private final boolean verdict;
        private final long[] bits;
        private @Nullable Boolean passes;

        Stretches(Comparison comparison, boolean verdict, long[] bits) {
            this.comparison = comparison;
            this.verdict = verdict;
            this.bits = bits;
        }

        void mark(int from, int to) {
            if (from == to) {
                return;
            }
            if (passes == null) {
                passes = comparison.passes(values[from]);
            }
            if (passes == verdict) {
                set(from, to, bits);
            }
        }
    }
}
