package io.github.nsg4j.io;

import io.github.nsg4j.Metric;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to read a vector file. A null option is worked out from the file.
 *
 * @param role what the vectors are for
 * @param format one of {@link VectorFiles#formats()}
 * @param vectorColumn the column, JSON field or named array that holds the vectors; for numbers spread over columns, a
 *     list of names, positions from 1 and ranges, such as {@code x,y,z} or {@code 2-129}
 * @param idColumn the column, field or array that holds ids or labels, or {@code none}
 * @param header whether the first full row of a text table names its columns
 * @param keep the columns to read as attributes, or {@code all} for every one but the vector's and the ids'
 * @param metric what the vectors will be compared by. Under {@link Metric#HAMMING}, each value that the file stores as a
 *     byte gives eight dimensions, from its most significant bit down
 */
public record ReadOptions(
        Role role,
        @Nullable String format,
        @Nullable String vectorColumn,
        @Nullable String idColumn,
        @Nullable Boolean header,
        List<String> keep,
        @Nullable Metric metric) {
    /** The {@link #idColumn()} that ignores the file's ids. */
    public static final String NO_IDS = "none";

    /** The name in {@link #keep()} that stands for every other column. */
    public static final String ALL = "all";

    /** Copies the list. */
    public ReadOptions {
        keep = List.copyOf(keep);
    }

    /** Returns options that leave every choice to the reader, and keep no other column. */
    public static ReadOptions of(Role role) {
        return new ReadOptions(role, null, null, null, null, List.of(), null);
    }

    /** Sets {@link #format()}. */
    public ReadOptions withFormat(@Nullable String name) {
        return new ReadOptions(role, name, vectorColumn, idColumn, header, keep, metric);
    }

    /** Sets {@link #vectorColumn()}. */
    public ReadOptions withVectorColumn(@Nullable String name) {
        return new ReadOptions(role, format, name, idColumn, header, keep, metric);
    }

    /** Sets {@link #idColumn()}. */
    public ReadOptions withIdColumn(@Nullable String name) {
        return new ReadOptions(role, format, vectorColumn, name, header, keep, metric);
    }

    /** Sets {@link #header()}. */
    public ReadOptions withHeader(@Nullable Boolean present) {
        return new ReadOptions(role, format, vectorColumn, idColumn, present, keep, metric);
    }

    /** Sets {@link #keep()}. */
    public ReadOptions withKeep(List<String> columns) {
        return new ReadOptions(role, format, vectorColumn, idColumn, header, columns, metric);
    }

    /** Sets {@link #metric()}. */
    public ReadOptions withMetric(@Nullable Metric chosen) {
        return new ReadOptions(role, format, vectorColumn, idColumn, header, keep, chosen);
    }

    /** Whether {@link #keep()} has {@link #ALL}. */
    public boolean keepsAll() {
        return keep.contains(ALL);
    }

    /** Whether {@link #keep()} names this column, or a group of fields that holds it. */
    public boolean keepsByName(String path) {
        return keep.stream().anyMatch(name -> path.equals(name) || path.startsWith(name + "."));
    }
}
