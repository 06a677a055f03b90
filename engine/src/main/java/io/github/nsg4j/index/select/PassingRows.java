package io.github.nsg4j.index.select;

import io.github.nsg4j.graph.RowMap;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The live rows of one segment that pass a filter. It starts as a list or as bits, and makes its other forms when they
 * are first asked for. Safe for any threads: a race makes a form twice.
 */
public final class PassingRows {
    /** A sparser set is scanned, not walked, so a bit for each row would only cost time to clear. */
    private static final int SPARSEST_WITH_BITS = 1024;

    private final int segmentRows;
    private final int count;
    private final long @Nullable [] bits;
    private volatile int @Nullable [] rows;
    private volatile long @Nullable [] nodes;
    private volatile boolean searched;

    private PassingRows(int segmentRows, int count, long @Nullable [] bits, int @Nullable [] rows) {
        this.segmentRows = segmentRows;
        this.count = count;
        this.bits = bits;
        this.rows = rows;
    }

    /** Keeps the array, which ascends. */
    static PassingRows listed(int[] rows, int segmentRows) {
        long[] bits = rows.length < segmentRows / SPARSEST_WITH_BITS ? null : new long[(segmentRows >>> 6) + 1];
        for (int i = 0; bits != null && i < rows.length; i++) {
            bits[rows[i] >>> 6] |= 1L << rows[i];
        }
        return new PassingRows(segmentRows, rows.length, bits, rows);
    }

    /** Keeps the array, unless so few bits are set that a list is far smaller. */
    static PassingRows marked(long[] bits, int segmentRows) {
        int count = 0;
        for (long word : bits) {
            count += Long.bitCount(word);
        }
        return count < segmentRows / SPARSEST_WITH_BITS
                ? new PassingRows(segmentRows, count, null, list(bits, count))
                : new PassingRows(segmentRows, count, bits, null);
    }

    public int count() {
        return count;
    }

    /** Ascending, and not to be changed. */
    int[] rows() {
        int[] listed = rows;
        if (listed == null) {
            listed = list(Objects.requireNonNull(bits), count);
            rows = listed;
        }
        return listed;
    }

    public boolean contains(int row) {
        return bits == null ? Arrays.binarySearch(rows(), row) >= 0 : (bits[row >>> 6] & (1L << row)) != 0;
    }

    /** A bit for each node with a passing row. Null for the first search, which would not win back their cost. */
    long @Nullable [] nodesIfReused(RowMap rowMap) {
        if (searched) {
            return nodes(rowMap);
        }
        searched = true;
        return null;
    }

    /** Null for a set so sparse that its list is quicker. */
    long @Nullable [] nodes(RowMap rowMap) {
        long[] known = nodes;
        if (known != null || bits == null) {
            return known;
        }
        known = new long[(rowMap.nodes() >>> 6) + 1];
        for (int word = 0; word < bits.length; word++) {
            for (long left = bits[word]; left != 0; left &= left - 1) {
                int node = rowMap.node((word << 6) + Long.numberOfTrailingZeros(left));
                known[node >>> 6] |= 1L << node;
            }
        }
        nodes = known;
        return known;
    }

    PassingRows and(PassingRows other) {
        if (bits == null || other.bits == null) {
            return bits == null ? thatPass(other::contains) : other.thatPass(this::contains);
        }
        long[] both = bits.clone();
        for (int word = 0; word < both.length; word++) {
            both[word] &= other.bits[word];
        }
        return marked(both, segmentRows);
    }

    /** The rows to leave out ascend. */
    PassingRows without(int[] left) {
        if (left.length == 0) {
            return this;
        } else if (bits == null) {
            return thatPass(row -> Arrays.binarySearch(left, row) < 0);
        }
        long[] rest = bits.clone();
        for (int row : left) {
            rest[row >>> 6] &= ~(1L << row);
        }
        return marked(rest, segmentRows);
    }

    PassingRows thatPass(IntPredicate test) {
        return listed(Arrays.stream(rows()).filter(test).toArray(), segmentRows);
    }

    private static int[] list(long[] bits, int count) {
        int[] rows = new int[count];
        int at = 0;
        for (int word = 0; at < count; word++) {
            for (long left = bits[word]; left != 0; left &= left - 1) {
                rows[at++] = (word << 6) + Long.numberOfTrailingZeros(left);
            }
        }
        return rows;
    }
}
