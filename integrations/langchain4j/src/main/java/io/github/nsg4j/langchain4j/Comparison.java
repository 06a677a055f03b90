package io.github.nsg4j.langchain4j;

import dev.langchain4j.store.embedding.filter.comparison.ContainsString;
import dev.langchain4j.store.embedding.filter.comparison.IsEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsGreaterThan;
import dev.langchain4j.store.embedding.filter.comparison.IsGreaterThanOrEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsIn;
import dev.langchain4j.store.embedding.filter.comparison.IsLessThan;
import dev.langchain4j.store.embedding.filter.comparison.IsLessThanOrEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsNotEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsNotIn;
import io.github.nsg4j.Filter;
import io.github.nsg4j.langchain4j.MetadataAttributes.Kind;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One of LangChain4j's filters on a single key, as a filter on each attribute that can decide it. */
record Comparison(String key, Test test, Collection<?> values, boolean negated) {
    enum Test {
        IN,
        LESS,
        AT_MOST,
        GREATER,
        AT_LEAST,
        CONTAINS
    }

    /** Refuses any other filter. */
    static Comparison of(dev.langchain4j.store.embedding.filter.Filter filter) {
        return switch (filter) {
            case IsEqualTo f -> new Comparison(f.key(), Test.IN, List.of(f.comparisonValue()), false);
            case IsNotEqualTo f -> new Comparison(f.key(), Test.IN, List.of(f.comparisonValue()), true);
            case IsIn f -> new Comparison(f.key(), Test.IN, f.comparisonValues(), false);
            case IsNotIn f -> new Comparison(f.key(), Test.IN, f.comparisonValues(), true);
            case IsLessThan f -> new Comparison(f.key(), Test.LESS, List.of(f.comparisonValue()), false);
            case IsLessThanOrEqualTo f -> new Comparison(f.key(), Test.AT_MOST, List.of(f.comparisonValue()), false);
            case IsGreaterThan f -> new Comparison(f.key(), Test.GREATER, List.of(f.comparisonValue()), false);
            case IsGreaterThanOrEqualTo f ->
                new Comparison(f.key(), Test.AT_LEAST, List.of(f.comparisonValue()), false);
            case ContainsString f -> new Comparison(f.key(), Test.CONTAINS, List.of(f.comparisonValue()), false);
            default -> throw new IllegalArgumentException("not a comparison");
        };
    }

    /** Where it holds, before any negation, among values of one kind. Null if only LangChain4j's own test can say. */
    @Nullable
    Filter on(Kind kind) {
        return switch (kind) {
            case TEXT -> allAre(String.class) ? onText(kind.attribute(key)) : null;
            case UUID_TEXT ->
                allAre(UUID.class) && test == Test.IN
                        ? Filter.in(
                                kind.attribute(key),
                                values.stream().map(Object::toString).toList())
                        : null;
            case WHOLE, DECIMAL -> allAre(Number.class) ? onNumbers(kind) : null;
        };
    }

    private boolean allAre(Class<?> type) {
        return values.stream().allMatch(type::isInstance);
    }

    private @Nullable Filter onText(String attribute) {
        if (test == Test.IN) {
            return Filter.in(attribute, values);
        }
        String text = (String) values.iterator().next();
        if (test == Test.CONTAINS) {
            return Filter.contains(attribute, text);
        }
        // From the surrogates up, Java's order of strings is not that of their code points.
        return text.chars().allMatch(c -> c < Character.MIN_SURROGATE)
                ? ordered(attribute, new Nearest(text, 0))
                : null;
    }

    private Filter onNumbers(Kind kind) {
        List<Nearest> nearest =
                values.stream().map(value -> Nearest.to((Number) value, kind)).toList();
        return test == Test.IN
                ? Filter.in(
                        kind.attribute(key),
                        nearest.stream()
                                .filter(near -> near.order == 0)
                                .map(Nearest::value)
                                .toList())
                : ordered(kind.attribute(key), nearest.getFirst());
    }

    private Filter ordered(String attribute, Nearest bound) {
        boolean below = test == Test.LESS || test == Test.AT_MOST;
        boolean included =
                bound.order == 0 ? test == Test.AT_MOST || test == Test.AT_LEAST : (bound.order < 0) == below;
        if (below) {
            return included ? Filter.atMost(attribute, bound.value) : Filter.less(attribute, bound.value);
        }
        return included ? Filter.atLeast(attribute, bound.value) : Filter.greater(attribute, bound.value);
    }

    /** The value nearest to a given one that an attribute can hold, and whether it is below (-1) or above (1) that one. */
    private record Nearest(Object value, int order) {
        private static final BigDecimal LEAST = BigDecimal.valueOf(Long.MIN_VALUE);
        private static final BigDecimal MOST = BigDecimal.valueOf(Long.MAX_VALUE);

        /** LangChain4j compares numbers as they print. */
        static Nearest to(Number given, Kind kind) {
            BigDecimal exact = new BigDecimal(given.toString());
            if (Double.isInfinite(exact.doubleValue())) {
                throw new IllegalArgumentException("it equals an infinity, but no other number that rounds to one");
            }
            Number near =
                    kind == Kind.WHOLE ? (Number) exact.max(LEAST).min(MOST).longValue() : (Number) exact.doubleValue();
            return new Nearest(near, new BigDecimal(near.toString()).compareTo(exact));
        }
    }
}
