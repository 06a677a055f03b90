package io.github.nsg4j.attribute;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.nsg4j.AttributeType;
import io.github.nsg4j.attribute.Columns.Run;
import io.github.nsg4j.attribute.Condition.Operator;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** Which stored values a comparison matches: asked of one value, or of a sorted run of them. */
final class ValueMatcher {
    private final Operator operator;
    private final List<Object> given = new ArrayList<>();
    private final AttributeType type;

    /** Refuses values that cannot be compared with the attribute's. */
    ValueMatcher(Condition.Comparison comparison, AttributeType stored) {
        operator = comparison.operator();
        type = stored.element();
        for (Object written : comparison.values()) {
            Object value = written;
            if (written instanceof Condition.DateLike(String text, Instant instant)) {
                value = type == AttributeType.TIMESTAMP ? instant : text;
            }
            boolean numbers =
                    value instanceof Number && (type == AttributeType.WHOLE_NUMBER || type == AttributeType.DECIMAL);
            if (!numbers && Values.typeOf(value) != type && type != AttributeType.EMPTY_LIST) {
                throw new IllegalArgumentException("the attribute \"" + comparison.name() + "\" holds "
                        + stored.description() + ", but the filter compares it with "
                        + Values.typeOf(value).description() + ": " + FilterPrinter.value(value));
            }
            // A list that has had no element yet matches nothing.
            if (type != AttributeType.EMPTY_LIST) {
                given.add(value);
            }
        }
    }

    /** The runs of matching terms among an attribute's values. */
    List<Run> runsIn(Run values, Columns columns) {
        List<Run> runs = new ArrayList<>();
        if (given.isEmpty()) {
            return runs;
        }
        if (operator == Operator.CONTAINS) {
            Predicate<byte[]> test = textTest();
            for (int term = values.from(); term < values.to(); term++) {
                if (test.test(columns.value(term))) {
                    boolean follows = !runs.isEmpty() && runs.getLast().to() == term;
                    runs.add(new Run(follows ? runs.removeLast().from() : term, term + 1));
                }
            }
        } else if (operator == Operator.IN) {
            for (Object value : given.size() == 1 ? given : new HashSet<>(given)) {
                runs.add(between(value, value, values, columns));
            }
        } else {
            runs.add(between(given.getFirst(), given.getLast(), values, columns));
        }
        return runs;
    }

    /** A test of one stored value, which must be text: nothing else is left out of the columns. */
    Predicate<byte[]> textTest() {
        if (operator == Operator.IN || given.isEmpty()) {
            Set<Object> wanted = new HashSet<>(given);
            return stored -> wanted.contains(new String(stored, UTF_8));
        }
        if (operator == Operator.CONTAINS) {
            return stored -> new String(stored, UTF_8).contains((String) given.getFirst());
        }
        return reaches(given.getFirst()).and(exceeds(given.getLast()).negate());
    }

    private Run between(Object low, Object high, Run values, Columns columns) {
        Predicate<byte[]> reaches = reaches(low);
        Predicate<byte[]> exceeds = exceeds(high);
        int from = Columns.first(values, term -> reaches.test(columns.value(term)));
        return new Run(from, Columns.first(new Run(from, values.to()), term -> exceeds.test(columns.value(term))));
    }

    /** Whether a stored value is at or past the start of the range. */
    private Predicate<byte[]> reaches(Object low) {
        ToIntFunction<byte[]> order = orderAgainst(low);
        return switch (operator) {
            case LESS, AT_MOST -> _ -> true;
            case GREATER -> stored -> order.applyAsInt(stored) > 0;
            default -> stored -> order.applyAsInt(stored) >= 0;
        };
    }

    /** Whether a stored value is past the end of the range. */
    private Predicate<byte[]> exceeds(Object high) {
        ToIntFunction<byte[]> order = orderAgainst(high);
        return switch (operator) {
            case GREATER, AT_LEAST -> _ -> false;
            case LESS -> stored -> order.applyAsInt(stored) >= 0;
            default -> stored -> order.applyAsInt(stored) > 0;
        };
    }

    private ToIntFunction<byte[]> orderAgainst(Object value) {
        if (value instanceof Number number) {
            return stored -> Values.compareNumbers((Number) Values.decode(stored, type), number);
        }
        byte[] bytes = Values.encode(value, type);
        return stored -> Arrays.compareUnsigned(stored, bytes);
    }
}
