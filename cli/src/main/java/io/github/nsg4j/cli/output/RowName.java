package io.github.nsg4j.cli.output;

import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.io.Ids;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * What the user calls a row or a query: its label when it has one, otherwise its number.
 *
 * @param id the row's id, or the query's position
 * @param label its string key, if any
 */
public record RowName(long id, @Nullable String label) {
    public static RowName of(NsgIndex index, long id) {
        return new RowName(id, index.key(id).orElse(null));
    }

    /** Names a row of a file by its id column, or by its position when it has none. */
    public static RowName ofCell(@Nullable String cell, long position) {
        OptionalLong number = cell == null ? OptionalLong.of(position) : Ids.parse(cell);
        return number.isPresent() ? new RowName(number.getAsLong(), null) : new RowName(position, cell);
    }

    /** Finds the row that results show under this name. A labelled row does not answer to its internal id. */
    public static OptionalLong find(NsgIndex index, String name) {
        OptionalLong labelled = name.isEmpty() ? OptionalLong.empty() : index.id(name);
        if (labelled.isPresent()) {
            return labelled;
        }
        OptionalLong id = Ids.parse(name);
        boolean found = id.isPresent()
                && index.contains(id.getAsLong())
                && index.key(id.getAsLong()).isEmpty();
        return found ? id : OptionalLong.empty();
    }

    /** Whether the index names its rows by labels. Those made by nsg label all their rows or none. */
    public static boolean usesLabels(NsgIndex index) {
        try (LongStream ids = index.ids()) {
            OptionalLong first = ids.findFirst();
            return first.isPresent() && index.key(first.getAsLong()).isPresent();
        }
    }

    /** A number or a string, for JSON. */
    public Object value() {
        return label == null ? id : label;
    }

    public String text() {
        return label == null ? Long.toString(id) : label;
    }
}
