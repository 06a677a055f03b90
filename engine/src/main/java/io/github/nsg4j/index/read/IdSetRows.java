package io.github.nsg4j.index.read;

import io.github.nsg4j.index.commit.SegmentView;
import io.github.nsg4j.index.segment.IdTable;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorted ids, with a cache of the live rows they have in each segment. Safe for any number of threads. */
public final class IdSetRows {
    private final long[] ids;

    /** Newest first. A race may lose an entry, which is then worked out again. */
    private volatile Passing[] cache = {};

    /** Keeps the array, which is sorted and has no repeats. */
    public IdSetRows(long[] ids) {
        this.ids = ids;
    }

    Passing in(SegmentView part) {
        Passing[] known = cache;
        for (Passing passing : known) {
            if (passing.refersTo(part)) {
                return passing;
            }
        }
        List<Passing> next = new ArrayList<>(List.of(new Passing(part, rowsIn(part))));
        // One older state of the same segment stays, for a snapshot that is searched beside the live index.
        int sameSegment = 0;
        for (Passing passing : known) {
            SegmentView old = passing.get();
            if (old != null && old.segment.isAlive() && (old.segment != part.segment || sameSegment++ == 0)) {
                next.add(passing);
            }
        }
        cache = next.toArray(new Passing[0]);
        return next.getFirst();
    }

    private int[] rowsIn(SegmentView part) {
        IdTable table = part.segment.ids;
        int[] rows = new int[Math.min(ids.length, table.rows())];
        int count = 0;
        if (ids.length > table.rows()) {
            for (int row = 0; row < table.rows(); row++) {
                if (!part.deleted.contains(row) && Arrays.binarySearch(ids, table.id(row)) >= 0) {
                    rows[count++] = row;
                }
            }
        } else {
            for (long id : ids) {
                int row = part.ifLive(table.row(id));
                if (row >= 0) {
                    rows[count++] = row;
                }
            }
        }
        return count == rows.length ? rows : Arrays.copyOf(rows, count);
    }

    /** The rows of one part that pass, ascending. */
    static final class Passing extends WeakReference<SegmentView> {
        /** A sparser set is scanned, not walked, so a bit for each row would only cost time to clear. */
        private static final int SPARSEST_WITH_BITS = 1024;

        final int[] rows;
        private final long @Nullable [] bits;

        Passing(SegmentView part, int[] rows) {
            super(part);
            this.rows = rows;
            int all = part.segment.rows();
            bits = rows.length < all / SPARSEST_WITH_BITS ? null : new long[(all >>> 6) + 1];
            for (int i = 0; bits != null && i < rows.length; i++) {
                bits[rows[i] >>> 6] |= 1L << rows[i];
            }
        }

        boolean contains(int row) {
            return bits == null ? Arrays.binarySearch(rows, row) >= 0 : (bits[row >>> 6] & (1L << row)) != 0;
        }
    }
}
