package io.github.nsg4j.io.columns;

import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table, as far as its name and its first values tell.
 *
 * @param position counted from 0
 * @param group the dotted path of the object or struct that holds it; empty at the top
 * @param name empty when the file gives none
 */
public record Column(int position, String group, String name, CellKind kind, Values values) {
    /** How much a column of numbers looks like ids, least first. */
    public enum Values {
        FRACTIONS,
        CONSTANT,
        WHOLE,
        DISTINCT,
        ASCENDING,
        /** Each value is one more than the last. */
        COUNTING,
        /** Counting from 0. */
        ROW_NUMBERS;

        boolean atLeast(Values other) {
            return compareTo(other) >= 0;
        }
    }

    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final Pattern ID = Pattern.compile("(?i)_?ids?");
    private static final Pattern KEY = Pattern.compile(
            "(?i:keys?|pk|uuid|guid|uid|identifier|(doc|item|row|user|node|vector)id|.*[-_ .]id|id[-_ ]\\D+)|.*[a-z]I[dD]");
    private static final Pattern LABEL = Pattern.compile("(?i)labels?|names?|words?|token|term");
    private static final Pattern INDEX = Pattern.compile(
            "(?i)unnamed: ?\\d+(\\.\\d+)?|index|idx|level_\\d+|__index_level_\\d+__|row|rownum(ber)?|row[_ ]num(ber)?|no\\.?|nr\\.?|#");
    private static final Pattern POSITIONS = Pattern.compile("(?i)ind(ex|ices|exes)|idxs?|ids|keys|positions|dims");
    private static final Pattern VECTOR = Pattern.compile("(?i)vectors?|vec|embeddings?|emb|values|features");

    /** A column whose values have not been looked at. */
    public static Column unseen(int position, String group, String name) {
        return new Column(position, group, name, CellKind.EMPTY, Values.FRACTIONS);
    }

    public static String path(String group, String name) {
        return group.isEmpty() ? name : group + "." + name;
    }

    public String path() {
        return path(group, name);
    }

    public static boolean isKnownName(String name) {
        return namesIds(name) || namesVector(name);
    }

    public static boolean namesIds(String name) {
        return idRank(name) > 0 || INDEX.matcher(name).matches();
    }

    /** Says how surely a name means ids: 3 for {@code id}, 2 for a key, 1 for a label, else 0. */
    public static int idRank(String name) {
        return ID.matcher(name).matches()
                ? 3
                : KEY.matcher(name).matches() ? 2 : LABEL.matcher(name).matches() ? 1 : 0;
    }

    public boolean isIndex() {
        return INDEX.matcher(name).matches();
    }

    /** Whether this is the name that pandas gives an index that had none. */
    boolean isFrameIndex() {
        return name.startsWith("Unnamed: ") || name.startsWith("__index_level_");
    }

    boolean namesPositions() {
        return POSITIONS.matcher(name).matches();
    }

    public static boolean namesVector(String name) {
        return VECTOR.matcher(name).matches();
    }

    public boolean couldHoldIds() {
        return kind == CellKind.TEXT || (kind == CellKind.NUMBER && values != Values.FRACTIONS);
    }

    /** Returns what {@code dim_0} and {@code dim_1} share, or null when the name holds no digits. */
    @Nullable
    String family() {
        String stem = DIGITS.matcher(name).replaceAll("#");
        return stem.equals(name) ? null : stem.toLowerCase(Locale.ROOT);
    }

    /** Returns the digits of a name that has a family. */
    public BigInteger number() {
        return new BigInteger(
                DIGITS.matcher(name).results().map(MatchResult::group).collect(Collectors.joining()));
    }

    @Override
    public String toString() {
        return path().isEmpty() ? String.valueOf(position + 1) : path();
    }
}
