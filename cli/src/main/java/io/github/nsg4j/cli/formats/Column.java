package io.github.nsg4j.cli.formats;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table, as far as its name and its first values tell.
 *
 * @param position counted from 0
 * @param name empty when the file gives none
 */
record Column(int position, String name, CellKind kind, Values values) {
    /** How much a column of numbers looks like ids, least first. */
    enum Values {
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

    /** Looks at a column of sampled rows. Most of its cells decide, so that one bad cell is reported as such. */
    static Column survey(int position, String name, List<Cells> rows) {
        List<String> cells = rows.stream().map(row -> row.text(position)).toList();
        int[] votes = new int[CellKind.values().length];
        List<CellKind> kinds = List.of(CellKind.values());
        for (String cell : cells) {
            votes[kinds.indexOf(CellKind.of(cell))]++;
        }
        CellKind kind = CellKind.EMPTY;
        int most = 0;
        for (int i = 0; i < votes.length; i++) {
            if (kinds.get(i) != CellKind.EMPTY && votes[i] > most) {
                most = votes[i];
                kind = kinds.get(i);
            }
        }
        return new Column(position, name, kind, kind == CellKind.NUMBER ? values(cells) : Values.FRACTIONS);
    }

    private static Values values(List<String> cells) {
        double[] numbers = cells.stream()
                .mapToDouble(NumberParser::peek)
                .filter(Double::isFinite)
                .toArray();
        if (numbers.length == 0
                || Arrays.stream(numbers)
                        .anyMatch(number -> number != Math.rint(number) || Math.abs(number) > 0x1p64)) {
            return Values.FRACTIONS;
        }
        if (IntStream.range(0, numbers.length).allMatch(i -> numbers[i] - numbers[0] == i)) {
            return numbers[0] == 0 ? Values.ROW_NUMBERS : Values.COUNTING;
        }
        if (IntStream.range(1, numbers.length).allMatch(i -> numbers[i] > numbers[i - 1])) {
            return Values.ASCENDING;
        }
        // By their text, since long ids can share a double.
        int distinct = new HashSet<>(cells).size();
        return distinct == 1 ? Values.CONSTANT : distinct == cells.size() ? Values.DISTINCT : Values.WHOLE;
    }

    static boolean isKnownName(String name) {
        return namesIds(name) || VECTOR.matcher(name).matches();
    }

    static boolean namesIds(String name) {
        return idRank(name) > 0 || INDEX.matcher(name).matches();
    }

    /** Says how surely a name means ids: 3 for {@code id}, 2 for a key, 1 for a label, else 0. */
    static int idRank(String name) {
        return ID.matcher(name).matches()
                ? 3
                : KEY.matcher(name).matches() ? 2 : LABEL.matcher(name).matches() ? 1 : 0;
    }

    boolean isIndex() {
        return INDEX.matcher(name).matches();
    }

    boolean namesPositions() {
        return POSITIONS.matcher(name).matches();
    }

    boolean namesVector() {
        return VECTOR.matcher(name).matches();
    }

    boolean couldHoldIds() {
        return kind == CellKind.TEXT || (kind == CellKind.NUMBER && values != Values.FRACTIONS);
    }

    /** Returns what {@code dim_0} and {@code dim_1} share, or null when the name holds no digits. */
    @Nullable
    String family() {
        String stem = DIGITS.matcher(name).replaceAll("#");
        return stem.equals(name) ? null : stem.toLowerCase(Locale.ROOT);
    }

    /** Returns the digits of a name that has a family. */
    BigInteger number() {
        return new BigInteger(
                DIGITS.matcher(name).results().map(MatchResult::group).collect(Collectors.joining()));
    }

    @Override
    public String toString() {
        return name.isEmpty() ? String.valueOf(position + 1) : name;
    }
}
