package io.github.nsg4j.attribute;

import io.github.nsg4j.store.BlobSpool;
import io.github.nsg4j.store.Blobs;
import io.github.nsg4j.store.Buffers;
import io.github.nsg4j.store.Bytes;
import io.github.nsg4j.store.BytesTable;
import io.github.nsg4j.store.RowList;
import io.github.nsg4j.store.SectionWriter;
import io.github.nsg4j.store.Spool;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.zip.CRC32C;

/** Turns a segment's {@link RowRecord}s into its {@link Columns}, with no heap for each row or value. */
public final class ColumnWriter {
    /** Longer than names, ids and most addresses. Only text can be this long. */
    private static final int LONG_TEXT_BYTES = 48;

    /** A term in at least one row of this many gets a bitmap, which is then no larger than its list of rows. */
    private static final int ROWS_FOR_A_COMMON_TERM = Integer.SIZE;

    private final int rows;
    private final IntFunction<byte[]> records;
    private final Path folder;
    private final BitSet omitted = new BitSet();
    private int termCount;

    private ColumnWriter(int rows, IntFunction<byte[]> records, Path folder) {
        this.rows = rows;
        this.records = records;
        this.folder = folder;
    }

    /** Writes the sections. The folder is for scratch. */
    public static void write(int rows, IntFunction<byte[]> records, Path folder, SectionWriter out) throws IOException {
        new ColumnWriter(rows, records, folder).write(out);
    }

    private void write(SectionWriter out) throws IOException {
        omitLongText();
        try (BlobSpool distinct = new BlobSpool(folder);
                Spool occurrences = new Spool(folder);
                Buffers memory = new Buffers(folder)) {
            gather(distinct, occurrences);
            Blobs terms = distinct.view(memory);
            RowList order = RowList.ascending(termCount).sort(terms::compare, memory);
            writeTerms(terms, order, out);
            writeRows(memory.view(occurrences), order, memory, out);
        }
        writeInts(Columns.OMITTED, omitted.stream().toArray(), out);
    }

    /** Text that is mostly long and new is there to be shown. Terms would store it twice, to save a rare scan. */
    private void omitLongText() throws IOException {
        // For each attribute, the bytes of long values seen for the first time, less those of all its other values.
        Map<Integer, Long> lead = new HashMap<>();
        CRC32C digest = new CRC32C();
        try (BytesTable seen = new BytesTable(folder)) {
            for (int row = 0; row < rows; row++) {
                for (RowRecord record = new RowRecord(records.apply(row)); record.nextAttribute(); ) {
                    while (record.hasValue()) {
                        byte[] value = record.nextValue();
                        boolean longAndNew = false;
                        if (value.length > LONG_TEXT_BYTES) {
                            digest.reset();
                            digest.update(value);
                            byte[] key = ByteBuffer.allocate(2 * Integer.BYTES)
                                    .putInt(record.attribute())
                                    .putInt((int) digest.getValue())
                                    .array();
                            longAndNew = seen.get(key).isEmpty();
                            seen.put(key, 0);
                        }
                        lead.merge(record.attribute(), (long) (longAndNew ? value.length : -value.length), Long::sum);
                    }
                }
            }
        }
        lead.forEach((attribute, bytes) -> omitted.set(attribute, bytes > 0));
    }

    /** Numbers the terms as they come, and lists each occurrence as its row (high half) and its term's number. */
    private void gather(BlobSpool distinct, Spool occurrences) throws IOException {
        try (BytesTable numbers = new BytesTable(folder)) {
            for (int row = 0; row < rows; row++) {
                for (byte[] term : termsOf(row)) {
                    long number = numbers.get(term).orElse(termCount);
                    if (number == termCount) {
                        numbers.put(term, number);
                        distinct.add(term);
                        termCount = Math.incrementExact(termCount);
                    }
                    occurrences.appendLong(((long) row << Integer.SIZE) | number);
                }
            }
        }
    }

    private List<byte[]> termsOf(int row) {
        List<byte[]> terms = new ArrayList<>();
        for (RowRecord record = new RowRecord(records.apply(row)); record.nextAttribute(); ) {
            if (omitted.get(record.attribute())) {
                continue;
            }
            if (record.isList()) {
                terms.add(Columns.listTerm(record.attribute()));
            }
            while (record.hasValue()) {
                terms.add(Columns.valueTerm(record.attribute(), record.nextValue()));
            }
        }
        return terms;
    }

    private void writeTerms(Blobs terms, RowList order, SectionWriter out) throws IOException {
        terms.writeEnds(Columns.TERMS, termCount, order::get, out);
        out.begin(Columns.TERMS + Blobs.BYTES);
        for (int i = 0; i < termCount; i++) {
            out.append(terms.get(order.get(i)));
        }
        out.end();
    }

    /** A counting sort of the occurrences by term. They come in the order of their rows, and stay so. */
    private void writeRows(MemorySegment occurrences, RowList order, Buffers memory, SectionWriter out)
            throws IOException {
        long count = occurrences.byteSize() / Long.BYTES;
        MemorySegment next = memory.allocate((long) termCount * Long.BYTES);
        for (long at = 0; at < count; at++) {
            increment(next, (int) occurrences.getAtIndex(Bytes.LONG, at));
        }
        List<Common> common = new ArrayList<>();
        out.begin(Columns.STARTS);
        long start = 0;
        for (int term = 0; term < termCount; term++) {
            long size = next.getAtIndex(Bytes.LONG, order.get(term));
            if (size > Long.SIZE && size * ROWS_FOR_A_COMMON_TERM >= rows) {
                common.add(new Common(term, start, start + size));
            }
            next.setAtIndex(Bytes.LONG, order.get(term), start);
            out.appendLong(start);
            start += size;
        }
        out.appendLong(start);
        out.end();
        MemorySegment sorted = memory.allocate(count * Integer.BYTES);
        for (long at = 0; at < count; at++) {
            long occurrence = occurrences.getAtIndex(Bytes.LONG, at);
            sorted.setAtIndex(Bytes.INT, increment(next, (int) occurrence), (int) (occurrence >>> Integer.SIZE));
        }
        out.begin(Columns.ROWS);
        out.append(sorted);
        out.end();
        writeBitmaps(common, sorted, out);
    }

    private void writeBitmaps(List<Common> common, MemorySegment sorted, SectionWriter out) throws IOException {
        writeInts(Columns.COMMON, common.stream().mapToInt(Common::term).toArray(), out);
        out.begin(Columns.BITMAPS);
        for (Common term : common) {
            long at = term.from;
            for (int word = 0; word < Columns.wordsFor(rows); word++) {
                long bits = 0;
                for (; at < term.to && sorted.getAtIndex(Bytes.INT, at) >>> 6 == word; at++) {
                    bits |= 1L << sorted.getAtIndex(Bytes.INT, at);
                }
                out.appendLong(bits);
            }
        }
        out.end();
    }

    /** Gives the value from before. */
    private static long increment(MemorySegment counters, int index) {
        long before = counters.getAtIndex(Bytes.LONG, index);
        counters.setAtIndex(Bytes.LONG, index, before + 1);
        return before;
    }

    private static void writeInts(String section, int[] values, SectionWriter out) throws IOException {
        byte[] bytes = new byte[values.length * Integer.BYTES];
        Bytes.wrap(bytes).asIntBuffer().put(values);
        out.write(section, bytes);
    }

    /** A term that gets a bitmap, and where its rows lie. */
    private record Common(int term, long from, long to) {}
}
