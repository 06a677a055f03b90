package io.github.nsg4j.index.read;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The rows of one segment that pass a filter. Immutable. */
final class PassingRows {
    /** A sparser set is scanned, not walked, so a bit for each row would only cost time to clear. */
    private static final int SPARSEST_WITH_BITS = 1024;

    private final int segmentRows;
    private final int[] rows;
    private final long @Nullable [] bits;

    private PassingRows(int[] rows, int segmentRows) {
        this.segmentRows = segmentRows;
        this.rows = rows;
        bits = rows.length < segmentRows / SPARSEST_WITH_BITS ? null : new long[(segmentRows >>> 6) + 1];
        for (int i = 0; bits != null && i < rows.length; i++) {
            bits[rows[i] >>> 6] |= 1L << rows[i];
        }
    }

    /** Keeps the array, which ascends. */
    static PassingRows listed(int[] rows, int segmentRows) {
        return new PassingRows(rows, segmentRows);
    }

    int count() {
        return rows.length;
    }

    /** Ascending, and not to be changed. */
    int[] rows() {
        return rows;
    }

    boolean contains(int row) {
        return bits == null ? Arrays.binarySearch(rows, row) >= 0 : (bits[row >>> 6] & (1L << row)) != 0;
    }

    PassingRows and(PassingRows other) {
        return other.count() < count() ? other.thatPass(this::contains) : thatPass(other::contains);
    }

    PassingRows thatPass(IntPredicate test) {
        return listed(Arrays.stream(rows()).filter(test).toArray(), segmentRows);
    }
}
