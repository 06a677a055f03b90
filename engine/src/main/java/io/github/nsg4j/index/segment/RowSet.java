package io.github.nsg4j.index.segment;

import java.util.Arrays;
import java.util.BitSet;

/** An immutable set of rows. A larger one shares the pages it did not change, so adding a row is cheap at any size. */
public final class RowSet {
    private static final int PAGE_SHIFT = 15;
    private static final int PAGE_WORDS = 1 << (PAGE_SHIFT - 6);
    private static final long[] EMPTY_PAGE = new long[PAGE_WORDS];

    private final long[][] pages;
    private final int size;

    private RowSet(long[][] pages, int size) {
        this.pages = pages;
        this.size = size;
    }

    /** No rows, out of this many. */
    public static RowSet empty(int rows) {
        long[][] pages = new long[(rows >>> PAGE_SHIFT) + 1][];
        Arrays.fill(pages, EMPTY_PAGE);
        return new RowSet(pages, 0);
    }

    public int size() {
        return size;
    }

    public boolean contains(int row) {
        return (pages[row >>> PAGE_SHIFT][word(row)] & (1L << row)) != 0;
    }

    /** The rows added since an earlier state of this set, ascending. */
    public int[] since(RowSet earlier) {
        int[] rows = new int[size - earlier.size];
        int count = 0;
        for (int page = 0; count < rows.length; page++) {
            boolean changed = !Arrays.equals(pages[page], earlier.pages[page]);
            for (int word = 0; changed && word < PAGE_WORDS; word++) {
                for (long bits = pages[page][word] & ~earlier.pages[page][word]; bits != 0; bits &= bits - 1) {
                    rows[count++] = (page << PAGE_SHIFT) + (word << 6) + Long.numberOfTrailingZeros(bits);
                }
            }
        }
        return rows;
    }

    /** Clears these rows in an array with a bit for each row. */
    public void removeFrom(long[] bits) {
        for (int word = 0; size > 0 && word < bits.length; word++) {
            bits[word] &= ~pages[word / PAGE_WORDS][word % PAGE_WORDS];
        }
    }

    public Builder extend() {
        return new Builder();
    }

    private static int word(int row) {
        return (row >>> 6) & (PAGE_WORDS - 1);
    }

    /** Gathers rows to add. Not to be used after {@link #build}. */
    public final class Builder {
        private final BitSet copied = new BitSet();
        private long[][] next = pages;
        private int added;

        /** Ignores -1, which look-ups give for no row. */
        public void add(int row) {
            int page = row >>> PAGE_SHIFT;
            if (row == -1 || (next[page][word(row)] & (1L << row)) != 0) {
                return;
            }
            if (added++ == 0) {
                next = pages.clone();
            }
            if (!copied.get(page)) {
                copied.set(page);
                next[page] = pages[page].clone();
            }
            next[page][word(row)] |= 1L << row;
        }

        public void addAll(int[] rows) {
            for (int row : rows) {
                add(row);
            }
        }

        public RowSet build() {
            return added == 0 ? RowSet.this : new RowSet(next, size + added);
        }
    }
}
