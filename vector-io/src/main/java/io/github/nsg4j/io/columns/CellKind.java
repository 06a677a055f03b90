package io.github.nsg4j.io.columns;

import java.util.regex.Pattern;

/** What a cell looks like. Lenient on purpose: a misspelt number must reach the parser and be refused, not pass as text. */
public enum CellKind {
    EMPTY,
    /** A number, or a mark for a missing one. */
    NUMBER,
    /** Several numbers. */
    LIST,
    TEXT,
    /** Brackets that hold something other than numbers. */
    OTHER;

    private static final Pattern NUMBER_LIKE = Pattern.compile(
            "[-+\u2212]?[$\u20AC\u00A3]?(?=[.,]?\\d)[\\d.,'\u00A0\u202F]++([eE][-+\u2212]?\\d++)?\\s?[%\u20AC]?|(?i)[-+]?(nan|inf|infinity)|\\([\\d.,]++\\)|#?n/?a|null|#[a-z/0]++[!?]|-");
    private static final Pattern BRACKETED_LIST = Pattern.compile(
            "(array|tensor)?[\\[({\\s]++\"?(np\\.|(?i:nan|null|inf)\\b|[-+\u2212]?(\\.?\\d|(?i:inf)))(?s:.*)[\\])}]");
    private static final Pattern BARE_LIST =
            Pattern.compile("[-+.\\d][-+.\\deE]*+([\\s,;|]++(?:[-+.\\d][-+.\\deE]*+|(?i:nan|inf)))++[,;]?");

    public static CellKind of(String cell) {
        String text = cell.strip();
        if (text.isEmpty()) {
            return EMPTY;
        }
        if (isPlainNumber(text)) {
            return NUMBER;
        }
        // Two commas, or a comma between two fractions, rule out both a decimal comma and digit grouping.
        boolean severalValues = text.indexOf(',') >= 0
                && (text.indexOf(',') != text.lastIndexOf(',') || text.indexOf('.') != text.lastIndexOf('.'));
        if (!severalValues && NUMBER_LIKE.matcher(text).matches()) {
            return NUMBER;
        }
        if (BRACKETED_LIST.matcher(text).matches() || BARE_LIST.matcher(text).matches()) {
            return LIST;
        }
        return text.startsWith("[") && text.endsWith("]") ? OTHER : TEXT;
    }

    /** Spares most cells the patterns, which are slow while the JVM is cold. */
    private static boolean isPlainNumber(String text) {
        int points = 0;
        for (int i = text.charAt(0) == '-' ? 1 : 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if ((c < '0' || c > '9') && (c != '.' || ++points > 1)) {
                return false;
            }
        }
        return Character.isDigit(text.charAt(text.length() - 1));
    }

    public boolean isNumeric() {
        return this == NUMBER || this == LIST;
    }
}
