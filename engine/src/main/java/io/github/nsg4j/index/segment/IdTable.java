package io.github.nsg4j.index.segment;

import io.github.nsg4j.store.Bytes;
import io.github.nsg4j.store.SectionFile;
import io.github.nsg4j.store.SectionWriter;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The ascending ids of a segment's rows.
 *
 * <pre>
 * id.range  first id (8) | last id (8) | rows (8)
 * id.table  each row's id (8); left out when the ids are consecutive
 * </pre>
 */
public final class IdTable {
    private static final String RANGE = "id.range";
    private static final String TABLE = "id.table";

    private final long first;
    private final long last;
    private final int rows;
    private final @Nullable MemorySegment table;

    IdTable(SectionFile file) {
        ByteBuffer range = file.checkedBuffer(RANGE);
        first = range.getLong();
        last = range.getLong();
        rows = Math.toIntExact(range.getLong());
        table = last - first == rows - 1 ? null : file.section(TABLE);
    }

    public static void write(int rows, IntToLongFunction idOfRow, SectionWriter out) throws IOException {
        long first = idOfRow.applyAsLong(0);
        long last = idOfRow.applyAsLong(rows - 1);
        out.begin(RANGE);
        out.appendLong(first);
        out.appendLong(last);
        out.appendLong(rows);
        out.end();
        if (last - first != rows - 1) {
            out.begin(TABLE);
            for (int row = 0; row < rows; row++) {
                out.appendLong(idOfRow.applyAsLong(row));
            }
            out.end();
        }
    }

    public int rows() {
        return rows;
    }

    public long id(int row) {
        return table == null ? first + row : table.getAtIndex(Bytes.LONG, row);
    }

    /** The row with this id, or -1. */
    public int row(long id) {
        if (id < first || id > last) {
            return -1;
        }
        // Ids rise by at least one a row, which leaves few rows to look at when there are few gaps.
        int low = rows - 1 - atMostLastRow(last - id);
        int high = atMostLastRow(id - first);
        while (low <= high) {
            int middle = (low + high) >>> 1;
            long found = id(middle);
            if (found == id) {
                return middle;
            } else if (found < id) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -1;
    }

    private int atMostLastRow(long unsigned) {
        return Long.compareUnsigned(unsigned, rows) < 0 ? (int) unsigned : rows - 1;
    }
}
