package io.github.nsg4j.io;

import java.util.OptionalLong;

/** Tells ids, which are whole numbers, from labels. */
public final class Ids {
    private Ids() {}

    /** The number that prints back as exactly this text, if there is one: "7", but not "007", "+7" or "7.0". */
    public static OptionalLong parse(String text) {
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
    public static String notAnId(String text) {
        return "the index has whole numbers for ids, and " + BadInputException.quoted(text) + " is not one";
    }
}
