package io.github.nsg4j.attribute;

import io.github.nsg4j.Filter;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A random filter three ways: built in Java, as text, and as a plain test of one row that gives null for unknown.
 */
record RandomFilter(Filter filter, String text, Function<Map<String, Object>, @Nullable Boolean> truth) {
    private static final String LONG = "a definition that is long enough to be only shown, number ";
    private static final List<Object> NUMBERS = List.of(
            0L,
            0.0,
            -0.0,
            1L,
            1.0,
            -7L,
            0.1,
            2.5,
            -2.5,
            1L << 53,
            0x1p53,
            (1L << 53) + 1,
            Long.MIN_VALUE,
            Long.MAX_VALUE,
            0x1p63,
            1e300);
    private static final List<Object> TEXTS =
            List.of("", "a", "A", "ab", "it's", "é", "\uffff", "😀", "\0", "2024-01-01");
    private static final List<Object> TIMES =
            List.of(Instant.MIN, Instant.ofEpochSecond(-1, 5), Instant.EPOCH, Instant.ofEpochSecond(0, 1), Instant.MAX);
    private static final List<String> NAMES =
            List.of("whole", "serial", "decimal", "text", "shown", "flag", "time", "words", "sizes", "in \"quotes\"");

    /** Every row has "serial", most have each of the others, and a few of the values are very common. */
    static Map<String, Object> attributes(Random random) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (String name : NAMES) {
            if (name.equals("serial") || random.nextInt(5) > 0) {
                boolean list = name.equals("words") || name.equals("sizes");
                values.put(
                        name,
                        list
                                ? Stream.generate(() -> stored(name, random))
                                        .limit(random.nextInt(4))
                                        .toList()
                                : stored(name, random));
            }
        }
        return values;
    }

    static RandomFilter of(Random random, int depth) {
        int choice = depth == 0 ? -1 : random.nextInt(5);
        if (choice < 0 || choice > 2) {
            return comparison(random);
        }
        RandomFilter a = of(random, depth - 1);
        if (choice == 0) {
            return a.negated("not (" + a.text + ")");
        }
        RandomFilter b = of(random, depth - 1);
        Boolean decisive = choice == 1;
        return new RandomFilter(
                decisive ? a.filter.or(b.filter) : a.filter.and(b.filter),
                decisive ? a.text + " Or " + b.text : "(" + a.text + ")AND(" + b.text + ")",
                row -> {
                    List<@Nullable Boolean> both = Arrays.asList(a.truth.apply(row), b.truth.apply(row));
                    return both.contains(decisive) ? decisive : both.contains(null) ? null : (Boolean) !decisive;
                });
    }

    boolean passes(Map<String, Object> row) {
        return Objects.equals(truth.apply(row), true);
    }

    private RandomFilter negated(String written) {
        return new RandomFilter(
                Filter.not(filter), written, row -> truth.apply(row) == null ? null : (Boolean) !passes(row));
    }

    private static RandomFilter comparison(Random random) {
        String name = pick(NAMES, random);
        Object a = asked(name, random);
        Object b = asked(name, random);
        String left = '"' + name.replace("\"", "\"\"") + "\" ";
        String x = FilterPrinter.value(a);
        String y = FilterPrinter.value(b);
        RandomFilter equal = any(Filter.equal(name, a), left + "=" + x, name, v -> order(v, a) == 0);
        RandomFilter in = any(
                Filter.in(name, List.of(a, b)),
                left + "in (" + x + "," + y + ")",
                name,
                v -> order(v, a) == 0 || order(v, b) == 0);
        RandomFilter missing = new RandomFilter(Filter.isNull(name), left + "is null", row -> !row.containsKey(name));
        return pick(
                List.of(
                        equal,
                        equal.negated(left + "<>" + x),
                        in,
                        in.negated(left + "NOT IN(" + x + ", " + y + ")"),
                        missing,
                        missing.negated(left + "IS NOT NULL"),
                        any(Filter.less(name, a), left + "<" + x, name, v -> order(v, a) < 0),
                        any(Filter.atMost(name, a), left + "<=" + x, name, v -> order(v, a) <= 0),
                        any(Filter.greater(name, a), left + ">" + x, name, v -> order(v, a) > 0),
                        any(Filter.atLeast(name, a), left + ">=" + x, name, v -> order(v, a) >= 0),
                        any(
                                Filter.between(name, a, b),
                                left + "BETWEEN " + x + " and " + y,
                                name,
                                v -> order(v, a) >= 0 && order(v, b) <= 0),
                        a instanceof String part
                                ? any(
                                        Filter.contains(name, part),
                                        left + "contains " + x,
                                        name,
                                        v -> ((String) v).contains(part))
                                : any(Filter.in(name, List.of()), left + "IN ()", name, _ -> false)),
                random);
    }

    private static RandomFilter any(Filter filter, String text, String name, Predicate<Object> matches) {
        return new RandomFilter(filter, text, row -> switch (row.get(name)) {
            case null -> null;
            case List<?> list -> (Boolean) list.stream().anyMatch(matches);
            case Object value -> (Boolean) matches.test(value);
        });
    }

    private static int order(Object a, Object b) {
        return switch (a) {
            case String text ->
                Arrays.compare(
                        text.codePoints().toArray(), ((String) b).codePoints().toArray());
            case Boolean flag -> flag.compareTo((Boolean) b);
            case Instant time -> time.compareTo((Instant) b);
            default -> exact(a).compareTo(exact(b));
        };
    }

    private static BigDecimal exact(Object number) {
        return number instanceof Double decimal ? new BigDecimal(decimal) : BigDecimal.valueOf((Long) number);
    }

    private static Object stored(String name, Random random) {
        Object value = asked(name, random);
        boolean wrongKind = name.equals("decimal") ? value instanceof Long : value instanceof Double;
        return wrongKind ? stored(name, random) : value;
    }

    private static Object asked(String name, Random random) {
        return switch (name) {
            case "whole", "decimal", "sizes" -> pick(NUMBERS, random);
            case "serial" -> random.nextBoolean() ? random.nextLong(1000) : 100 * random.nextLong(10);
            case "shown" -> random.nextInt(4) == 0 ? pick(TEXTS, random) : LONG + random.nextInt(100_000);
            case "flag" -> random.nextInt(10) == 0;
            case "time" -> pick(TIMES, random);
            default -> pick(TEXTS, random);
        };
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
