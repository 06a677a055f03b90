package io.github.nsg4j.store;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * A string of bytes for each row, such as its key. When no row has any, both parts are empty.
 *
 * <pre>
 * NAME.ends   for each row, the offset just past its bytes (8)
 * NAME.bytes  the rows' bytes, one after the other
 * </pre>
 */
public final class Blobs {
    public static final String ENDS = ".ends";
    public static final String BYTES = ".bytes";

    private final MemorySegment ends;
    private final MemorySegment bytes;

    public Blobs(MemorySegment ends, MemorySegment bytes) {
        this.ends = ends;
        this.bytes = bytes;
    }

    public static Blobs open(SectionFile file, String name) {
        return file.has(name.concat(ENDS))
                ? new Blobs(file.section(name.concat(ENDS)), file.section(name.concat(BYTES)))
                : new Blobs(MemorySegment.NULL, MemorySegment.NULL);
    }

    public boolean isEmpty() {
        return ends.byteSize() == 0;
    }

    /** Where a row's bytes start; for the row past the last, where they all end. */
    public long start(int row) {
        return row == 0 || isEmpty() ? 0 : ends.getAtIndex(Bytes.LONG, row - 1);
    }

    public long length(int row) {
        return start(row + 1) - start(row);
    }

    public byte[] get(int row) {
        return isEmpty() ? Bytes.NONE : bytes.asSlice(start(row), length(row)).toArray(ValueLayout.JAVA_BYTE);
    }

    /** Writes NAME.ends for some of these rows in another order. The caller then writes their bytes. */
    public void writeEnds(String name, int count, IntUnaryOperator rowAt, SectionWriter out) throws IOException {
        out.begin(name.concat(ENDS));
        long end = 0;
        for (int i = 0; i < count; i++) {
            end += length(rowAt.applyAsInt(i));
            out.appendLong(end);
        }
        out.end();
    }

    /** Orders rows by their unsigned bytes. */
    public int compare(int a, int b) {
        long at = MemorySegment.mismatch(bytes, start(a), start(a + 1), bytes, start(b), start(b + 1));
        if (at < 0 || at == length(a) || at == length(b)) {
            return Long.compare(length(a), length(b));
        }
        return Byte.compareUnsigned(
                bytes.get(ValueLayout.JAVA_BYTE, start(a) + at), bytes.get(ValueLayout.JAVA_BYTE, start(b) + at));
    }

    /** The last of these sorted rows that holds exactly the wanted bytes, or -1. */
    public int find(RowList sorted, byte[] wanted) {
        return sorted.findLast(row -> Arrays.compareUnsigned(get(row), wanted));
    }
}
