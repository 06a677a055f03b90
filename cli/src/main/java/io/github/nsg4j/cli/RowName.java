package io.github.nsg4j.cli;

import io.github.nsg4j.NsgIndex;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * What the user calls a row or a query: its label when it has one, otherwise its number.
 *
 * @param id the row's id, or the query's position
 * @param label its string key, if any
 */
record RowName(long id, @Nullable String label) {
    static RowName of(NsgIndex index, long id) {
        return new RowName(id, index.key(id).orElse(null));
    }

    /** Names a row of a file by its id column, or by its position when it has none. */
    static RowName ofCell(@Nullable String cell, long position) {
        OptionalLong number = cell == null ? OptionalLong.of(position) : asId(cell);
        return number.isPresent() ? new RowName(number.getAsLong(), null) : new RowName(position, cell);
    }

    /** The number that prints back as exactly this text, if there is one: "7", but not "007", "+7" or "7.0". */
    static OptionalLong asId(String text) {
        if (text.isEmpty() || text.length() > 20 || !Character.isDigit(text.charAt(text.length() - 1))) {
            return OptionalLong.empty();
        }
        try {
            long id = Long.parseLong(text);
            return Long.toString(id).equals(text) ? OptionalLong.of(id) : OptionalLong.empty();
        } catch (NumberFormatException notANumber) {
            return OptionalLong.empty();
        }
    }

    /** Says why an index of ids cannot take this name. */
    static String notAnId(String text) {
        return "the index has whole numbers for ids, and " + Text.quoted(text) + " is not one";
    }

    /** Finds the row that results show under this name. A labelled row does not answer to its internal id. */
    static OptionalLong find(NsgIndex index, String name) {
        OptionalLong labelled = name.isEmpty() ? OptionalLong.empty() : index.id(name);
        if (labelled.isPresent()) {
            return labelled;
        }
        OptionalLong id = asId(name);
        boolean found = id.isPresent()
                && index.contains(id.getAsLong())
                && index.key(id.getAsLong()).isEmpty();
        return found ? id : OptionalLong.empty();
    }

    /** Whether the index names its rows by labels. Those made by nsg label all their rows or none. */
    static boolean usesLabels(NsgIndex index) {
        try (LongStream ids = index.ids()) {
            OptionalLong first = ids.findFirst();
            return first.isPresent() && index.key(first.getAsLong()).isPresent();
        }
    }

    /** A number or a string, for JSON. */
    Object value() {
        return label == null ? id : label;
    }

    String text() {
        return label == null ? Long.toString(id) : label;
    }
}
