package io.github.nsg4j.io.columnar;

import io.github.nsg4j.io.columns.Column;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A binary table that states its columns' types, read a row at a time. Damage may show as any runtime exception. */
interface TypedTable extends Closeable {
    /** One column's value in the row that the table is at. */
    interface Values {
        /** Returns null, a {@code Number}, {@code Boolean}, {@code String} or {@code Instant}, or a list of those. */
        @Nullable
        Object value();

        /** For a list of numbers: its length, 0 when it is null. */
        int length();

        /** For a list of numbers: copies it, or gives false if an element is null. */
        boolean copyList(float[] out);

        /** For a list of numbers: whether they are 8-bit integers. */
        default boolean holdsBytes() {
            return false;
        }
    }

    /** The columns, each at its position. The fields of a struct are columns in its group. */
    List<Column> columns();

    /** The number of rows, where the file states it. */
    OptionalLong rows();

    /** What pandas noted about the data frame, if it wrote the file. */
    @Nullable
    String pandasMetadata();

    /**
     * Starts reading a column; call it before the first {@link #next}.
     *
     * @throws BadInputException if no attribute can hold its type
     */
    Values values(Column column) throws IOException;

    /** Steps to the next row; false at the end. */
    boolean next() throws IOException;
}
