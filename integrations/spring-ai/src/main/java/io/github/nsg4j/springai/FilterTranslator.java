package io.github.nsg4j.springai;

import static io.github.nsg4j.springai.MetadataAttributes.BOOLEAN;
import static io.github.nsg4j.springai.MetadataAttributes.DECIMAL;
import static io.github.nsg4j.springai.MetadataAttributes.MARK;
import static io.github.nsg4j.springai.MetadataAttributes.TEXT;
import static io.github.nsg4j.springai.MetadataAttributes.TIME;
import static io.github.nsg4j.springai.MetadataAttributes.WHOLE;

import io.github.nsg4j.Filter;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.vectorstore.filter.Filter.Expression;
import org.springframework.ai.vectorstore.filter.Filter.Group;
import org.springframework.ai.vectorstore.filter.Filter.Operand;
import org.springframework.ai.vectorstore.filter.Filter.Value;

/**
 * Turns Spring AI's filter expressions into the engine's filters. The engine's negation passes no row that lacks the
 * attribute, and Spring AI's does, so negations are carried down to the comparisons and spelt out there.
 *
 * @param attributes those that the index has
 */
record FilterTranslator(Set<String> attributes) {
    private static final Filter EVERY_ROW = Filter.isNull(MARK);
    private static final Filter NO_ROW = Filter.isNotNull(MARK);

    Filter translate(Expression expression) {
        return translate(expression, false);
    }

    private Filter translate(@Nullable Operand operand, boolean negated) {
        if (operand instanceof Group group) {
            return translate(group.content(), negated);
        }
        if (!(operand instanceof Expression expression)) {
            throw new IllegalArgumentException("a filter needs an expression where it has " + operand);
        }
        return switch (expression.type()) {
            case NOT -> translate(expression.left(), !negated);
            case AND -> negated ? either(expression, true) : both(expression, false);
            case OR -> negated ? both(expression, true) : either(expression, false);
            case EQ, IN -> compare(expression, negated, Filter::in);
            case NE, NIN -> compare(expression, !negated, Filter::in);
            case LT -> order(expression, negated, Filter::less);
            case LTE -> order(expression, negated, Filter::atMost);
            case GT -> order(expression, negated, Filter::greater);
            case GTE -> order(expression, negated, Filter::atLeast);
            case ISNULL -> present(key(expression), !negated);
            case ISNOTNULL -> present(key(expression), negated);
        };
    }

    private Filter both(Expression expression, boolean negated) {
        return translate(expression.left(), negated).and(translate(expression.right(), negated));
    }

    private Filter either(Expression expression, boolean negated) {
        return translate(expression.left(), negated).or(translate(expression.right(), negated));
    }

    private Filter present(String key, boolean negated) {
        Stream<String> held =
                Stream.of(TEXT, WHOLE, DECIMAL, BOOLEAN).map(kind -> kind + key).filter(attributes::contains);
        return negated ? all(held.map(Filter::isNull)) : any(held.map(Filter::isNotNull));
    }

    private Filter order(Expression expression, boolean negated, BiFunction<String, Object, Filter> test) {
        if (value(expression) instanceof Collection<?>) {
            throw new IllegalArgumentException(
                    expression.type() + " compares '" + key(expression) + "' with one value, not a list");
        }
        return compare(expression, negated, (attribute, values) -> test.apply(attribute, values.getFirst()));
    }

    private Filter compare(Expression expression, boolean negated, BiFunction<String, List<Object>, Filter> test) {
        Object value = value(expression);
        Map<String, List<Object>> byAttribute = new LinkedHashMap<>();
        for (Object one : value instanceof Collection<?> values ? values : List.of(value)) {
            sort(key(expression), one, byAttribute);
        }
        Stream<String> held = byAttribute.keySet().stream().filter(attributes::contains);
        return negated
                ? all(held.map(attribute -> Filter.not(
                                test.apply(attribute, byAttribute.getOrDefault(attribute, List.of())))
                        .or(Filter.isNull(attribute))))
                : any(held.map(attribute -> test.apply(attribute, byAttribute.getOrDefault(attribute, List.of()))));
    }

    /** Files a value under each attribute that it can be compared with. */
    private static void sort(String key, @Nullable Object given, Map<String, List<Object>> byAttribute) {
        Object value = switch (given) {
            case null -> throw new IllegalArgumentException("'" + key + "' is compared with null: use IS NULL");
            case String _, Boolean _, Integer _, Long _, Double _ -> given;
            default -> asStored(given);
        };
        List<String> kinds = switch (value) {
            case String _ -> List.of(TEXT);
            case Number _ -> List.of(WHOLE, DECIMAL);
            case Boolean _ -> List.of(BOOLEAN);
            case Instant _ -> List.of(TIME);
            default ->
                throw new IllegalArgumentException("'" + key + "' cannot be compared with a "
                        + given.getClass().getName());
        };
        kinds.forEach(kind ->
                byAttribute.computeIfAbsent(kind + key, _ -> new ArrayList<>()).add(value));
    }

    private static Object asStored(Object given) {
        Object stored = StoredDocument.asStored(given);
        Instant time = stored instanceof String text ? MetadataAttributes.asTime(text) : null;
        if (time != null) {
            return time;
        }
        return stored instanceof BigInteger large ? large.doubleValue() : stored;
    }

    private static Filter any(Stream<Filter> filters) {
        return filters.reduce(Filter::or).orElse(NO_ROW);
    }

    private static Filter all(Stream<Filter> filters) {
        return filters.reduce(Filter::and).orElse(EVERY_ROW);
    }

    /** Spring AI's parser leaves the quotes around a quoted key. */
    private static String key(Expression expression) {
        if (!(expression.left() instanceof org.springframework.ai.vectorstore.filter.Filter.Key(String key))) {
            throw new IllegalArgumentException(
                    expression.type() + " needs a key on its left, not " + expression.left());
        }
        boolean quoted = key.length() > 1
                && (key.startsWith("'") || key.startsWith("\""))
                && key.charAt(0) == key.charAt(key.length() - 1);
        return quoted ? key.substring(1, key.length() - 1) : key;
    }

    private static Object value(Expression expression) {
        if (expression.right() instanceof Value(Object value) && value != null) {
            return value;
        }
        throw new IllegalArgumentException(
                expression.type() + " needs a value on its right, not " + expression.right());
    }
}
