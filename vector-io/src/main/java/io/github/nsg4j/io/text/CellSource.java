package io.github.nsg4j.io.text;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits a text file into rows of cells. */
interface CellSource {
    /** Rows from which columns are told apart. */
    int SAMPLE_ROWS = 100;

    /** Returns the next row that is not blank, or null at the end. The next call may overwrite it. */
    @Nullable
    Cells next() throws IOException;

    /** Reads and keeps the next rows: {@link #SAMPLE_ROWS} of them, or fewer when they are long. */
    default List<Cells> sample() throws IOException {
        List<Cells> rows = new ArrayList<>();
        long chars = 0;
        while (rows.size() < SAMPLE_ROWS && chars < (rows.size() < 16 ? Cells.MAX_CHARS : 1 << 18)) {
            Cells row = next();
            if (row == null) {
                break;
            }
            rows.add(row.copy());
            chars += row.length();
        }
        return rows;
    }

    /** Returns a source that gives {@code rows} first. */
    default CellSource after(List<Cells> rows) {
        Deque<Cells> first = new ArrayDeque<>(rows);
        return () -> first.isEmpty() ? next() : first.poll();
    }
}
