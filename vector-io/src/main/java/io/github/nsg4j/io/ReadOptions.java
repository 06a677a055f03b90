package io.github.nsg4j.io;

import org.jspecify.annotations.Nullable;

/**
 * How to read a vector file. A null option is worked out from the file.
 *
 * @param role what the vectors are for
 * @param format one of {@link VectorFiles#formats()}
 * @param vectorColumn the column, JSON field or HDF5 data set that holds the vectors; for numbers spread over columns,
 *     a list of names, positions from 1 and ranges, such as {@code x,y,z} or {@code 2-129}
 * @param idColumn the column, field or data set that holds ids or labels, or {@code none}
 * @param header whether the first full row of a text table names its columns
 */
public record ReadOptions(
        Role role,
        @Nullable String format,
        @Nullable String vectorColumn,
        @Nullable String idColumn,
        @Nullable Boolean header) {
    /** The {@link #idColumn()} that ignores the file's ids. */
    public static final String NO_IDS = "none";

    /** Returns options that leave every choice to the reader. */
    public static ReadOptions of(Role role) {
        return new ReadOptions(role, null, null, null, null);
    }
}
