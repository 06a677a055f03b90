package io.github.nsg4j.attribute;

import io.github.nsg4j.store.Blobs;
import io.github.nsg4j.store.Bytes;
import io.github.nsg4j.store.RowList;
import io.github.nsg4j.store.SectionFile;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * A segment's attributes, column by column: each one's distinct values in order, with the rows that hold each value.
 * A <em>term</em> is one such value, so a range of values is a run of terms and their rows lie together.
 *
 * <pre>
 * term.ends, term.bytes  the terms, sorted: attribute's number, big-endian (2) | 1 | value; or number | 0 for "has a list"
 * term.starts            where each term's rows begin, counted in rows, and where the last one's end (8 each)
 * term.rows              each term's rows, ascending (4 each)
 * term.common            the terms that also have a bitmap, ascending (4 each)
 * term.bitmaps           for each of those, a bit for every row of the segment, in whole longs
 * term.omitted           the attributes that have no terms, because they hold long text that rarely repeats (4 each)
 * </pre>
 */
public final class Columns {
    static final String TERMS = "term";
    static final String STARTS = "term.starts";
    static final String ROWS = "term.rows";
    static final String COMMON = "term.common";
    static final String BITMAPS = "term.bitmaps";
    static final String OMITTED = "term.omitted";

    private static final int PREFIX_BYTES = 3;

    private final Blobs terms;
    private final MemorySegment starts;
    private final MemorySegment rows;
    private final RowList common;
    private final MemorySegment bitmaps;
    private final RowList omitted;

    /** The terms from one up to, but not including, another. */
    record Run(int from, int to) {}

    public Columns(SectionFile file) {
        boolean stored = file.has(STARTS);
        terms = Blobs.open(file, TERMS);
        starts = stored ? file.section(STARTS) : MemorySegment.ofArray(new long[1]);
        rows = stored ? file.section(ROWS) : MemorySegment.NULL;
        common = RowList.stored(stored ? file.section(COMMON) : MemorySegment.NULL);
        bitmaps = stored ? file.section(BITMAPS) : MemorySegment.NULL;
        omitted = RowList.stored(stored ? file.section(OMITTED) : MemorySegment.NULL);
    }

    static byte[] valueTerm(int attribute, byte[] value) {
        return ByteBuffer.allocate(PREFIX_BYTES + value.length)
                .putShort((short) attribute)
                .put((byte) 1)
                .put(value)
                .array();
    }

    static byte[] listTerm(int attribute) {
        return ByteBuffer.allocate(PREFIX_BYTES).putShort((short) attribute).array();
    }

    static int wordsFor(int segmentRows) {
        return (segmentRows >>> 6) + 1;
    }

    boolean omits(int attribute) {
        return omitted.findLast(number -> Integer.compare(number, attribute)) >= 0;
    }

    /** An attribute's values. */
    Run values(int attribute) {
        return new Run(firstFrom(valueTerm(attribute, Bytes.NONE)), firstFrom(listTerm(attribute + 1)));
    }

    /** The one term, or none, whose rows have a list under this attribute. */
    Run lists(int attribute) {
        return new Run(firstFrom(listTerm(attribute)), firstFrom(valueTerm(attribute, Bytes.NONE)));
    }

    byte[] value(int term) {
        byte[] bytes = terms.get(term);
        return Arrays.copyOfRange(bytes, PREFIX_BYTES, bytes.length);
    }

    /** The first term of a run that passes a test which all later ones pass too, or else the run's end. */
    static int first(Run run, IntPredicate test) {
        int low = run.from;
        int high = run.to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (test.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** How many rows a run has, counting a row once for each of its values. */
    long size(Run run) {
        return start(run.to) - start(run.from);
    }

    /** Sets the bits of a run's rows. */
    void mark(Run run, long[] bits) {
        int from = run.from;
        int at = first(new Run(0, common.size()), i -> common.get(i) >= run.from);
        for (; at < common.size() && common.get(at) < run.to; at++) {
            markListed(from, common.get(at), bits);
            MemorySegment bitmap = bitmaps.asSlice((long) at * bits.length * Long.BYTES);
            for (int word = 0; word < bits.length; word++) {
                bits[word] |= bitmap.getAtIndex(Bytes.LONG, word);
            }
            from = common.get(at) + 1;
        }
        markListed(from, run.to, bits);
    }

    private void markListed(int from, int to, long[] bits) {
        for (long at = start(from), end = start(to); at < end; at++) {
            int row = rows.getAtIndex(Bytes.INT, at);
            bits[row >>> 6] |= 1L << row;
        }
    }

    private long start(int term) {
        return starts.getAtIndex(Bytes.LONG, term);
    }

    private int firstFrom(byte[] wanted) {
        Run all = new Run(0, (int) (starts.byteSize() / Long.BYTES) - 1);
        return first(all, term -> Arrays.compareUnsigned(terms.get(term), wanted) >= 0);
    }
}
