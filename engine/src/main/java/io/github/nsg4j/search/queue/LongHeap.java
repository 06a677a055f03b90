package io.github.nsg4j.search.queue;

import java.util.Arrays;

/** A binary min-heap that grows as needed. */
final class LongHeap {
    private long[] values = new long[64];
    private int size;

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    long least() {
        return values[1];
    }

    /** The values in no particular order, from 0. */
    long get(int i) {
        return values[i + 1];
    }

    void add(long value) {
        if (size + 2 >= values.length) {
            values = Arrays.copyOf(values, 2 * values.length);
        }
        long[] heap = values;
        int at = ++size;
        for (; at > 1 && heap[at >> 1] > value; at >>= 1) {
            heap[at] = heap[at >> 1];
        }
        heap[at] = value;
    }

    long removeLeast() {
        long least = values[1];
        replaceLeast(values[size--]);
        return least;
    }

    void replaceLeast(long value) {
        long[] heap = values;
        int last = size;
        heap[last + 1] = Long.MAX_VALUE;
        int at = 1;
        for (int child = 2; child <= last; child = 2 * at) {
            child += heap[child + 1] < heap[child] ? 1 : 0;
            if (heap[child] >= value) {
                break;
            }
            heap[at] = heap[child];
            at = child;
        }
        heap[at] = value;
    }
}
