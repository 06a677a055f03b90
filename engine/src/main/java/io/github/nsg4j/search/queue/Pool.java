package io.github.nsg4j.search.queue;

import static io.github.nsg4j.kernels.Kernels.SELECTION;

import io.github.nsg4j.kernels.Selection;
import java.util.Arrays;

/**
 * {@link Scored} values by rank. Only the head is kept in order. The rest wait in an unsorted tail, and the head
 * doubles when a rank beyond it is asked for, so nothing is lost and a short walk sorts little.
 */
public final class Pool {
    /** Stands at every rank past the last value. Its score is infinite. */
    public static final long NOTHING = Scored.of(Float.POSITIVE_INFINITY, Integer.MAX_VALUE);

    /** In a longer head, one merge of many values is quicker than inserting each. */
    private static final int LONGEST_TO_INSERT = 256;

    /** The least long, then the head, filled up with {@link #NOTHING}. */
    private long[] head = new long[0];

    private long[] tail = new long[0];
    private long[] entering = new long[LONGEST_TO_INSERT];
    private int headLength;
    private int tailSize;
    private int size;

    /** Empties the pool, whose head starts with at least this many ranks. */
    public void reset(int ranks) {
        headLength = 0;
        tailSize = 0;
        size = 0;
        lengthenHead(Math.ceilDiv(Math.min(ranks, LONGEST_TO_INSERT), Selection.STEP) * Selection.STEP);
    }

    public int size() {
        return size;
    }

    public void addAll(long[] values, int from, int to) {
        size += to - from;
        if (tail.length <= size) {
            tail = Arrays.copyOf(tail, 2 * size + LONGEST_TO_INSERT);
        }
        place(values, from, to);
    }

    /** The value of a rank, from 0. */
    public long get(int rank) {
        if (rank >= size) {
            return NOTHING;
        }
        while (rank >= headLength) {
            doubleHead();
        }
        return head[rank + 1];
    }

    /** An array whose elements from 1 on are at least this many of the best values. */
    public long[] best(int count) {
        get(Math.max(count - 1, 0));
        return head;
    }

    public float score(int rank) {
        return Scored.distance(get(rank));
    }

    /** How many values are at most this one. */
    public int countUpTo(long value) {
        while (tailSize > 0 && head[headLength] < value) {
            doubleHead();
        }
        int found = Arrays.binarySearch(head, 1, Math.min(size, headLength) + 1, value);
        return found >= 0 ? found : -found - 2;
    }

    /** How many values score at most this. */
    public int countWithin(float score) {
        return countUpTo(Scored.of(score + 0f, Integer.MAX_VALUE));
    }

    private void doubleHead() {
        int waiting = tailSize;
        tailSize = 0;
        lengthenHead(2 * headLength);
        // The tail refills no faster than it is read.
        place(tail, 0, waiting);
    }

    private void lengthenHead(int length) {
        if (head.length <= length) {
            head = Arrays.copyOf(head, length + 1);
            head[0] = Long.MIN_VALUE;
            entering = entering.length < length ? new long[length] : entering;
        }
        Arrays.fill(head, headLength + 1, length + 1, NOTHING);
        headLength = length;
    }

    /** Goes in stretches, so that each meets a head that the last has tightened. */
    private void place(long[] values, int from, int to) {
        for (int at = from; at < to; ) {
            long last = head[headLength];
            int count = 0;
            int waiting = tailSize;
            for (int end = Math.min(to, at + headLength); at != end; at++) {
                long value = values[at];
                int enters = value < last ? 1 : 0;
                entering[count] = value;
                tail[waiting] = value;
                count += enters;
                waiting += 1 - enters;
            }
            tailSize = waiting;
            if (headLength <= LONGEST_TO_INSERT) {
                insertEntering(count);
            } else {
                mergeEntering(count);
            }
        }
    }

    private void insertEntering(int count) {
        if (count > 0) {
            SELECTION.insert(head, headLength, entering, count);
        }
        for (int i = 0; i != count; i++) {
            dropToTail(entering[i]);
        }
    }

    private void mergeEntering(int count) {
        Arrays.sort(entering, 0, count);
        int kept = headLength;
        int left = count;
        while (kept + left > headLength) {
            dropToTail(head[kept] > entering[left - 1] ? head[kept--] : entering[--left]);
        }
        for (; left > 0; left--) {
            int found = Arrays.binarySearch(head, 1, kept + 1, entering[left - 1]);
            int place = found >= 0 ? found : -found - 1;
            System.arraycopy(head, place, head, place + left, kept + 1 - place);
            head[place + left - 1] = entering[left - 1];
            kept = place - 1;
        }
    }

    private void dropToTail(long value) {
        tail[tailSize] = value;
        tailSize += value == NOTHING ? 0 : 1;
    }
}
