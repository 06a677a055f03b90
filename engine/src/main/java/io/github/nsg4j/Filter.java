package io.github.nsg4j;

import io.github.nsg4j.attribute.Condition;
import io.github.nsg4j.attribute.FilterLimits;
import io.github.nsg4j.attribute.FilterParser;
import io.github.nsg4j.attribute.FilterPrinter;
import io.github.nsg4j.attribute.Values;
import io.github.nsg4j.index.select.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A condition on a row's attributes, with SQL's meaning. Immutable. It remembers which rows of each segment pass, so
 * keep and reuse one that recurs.
 *
 * <p>A comparison with a missing attribute is unknown: neither it nor its negation passes. A comparison with a list asks
 * whether any element matches. Values have the classes that {@link AttributeType} lists, and are never parsed. Whole
 * numbers and decimals compare with each other, and text is ordered by its code points.
 *
 * <p>A filter has at most 1,024 comparisons, 100,000 values and 64 levels of nesting. Past that, and for a value that no
 * attribute can hold, making it throws {@link IllegalArgumentException}. So does using it on an index that has rows, if
 * the index has no such attribute or that has another type.
 */
public final class Filter {
    private final Condition condition;
    private final Selection selection;

    private Filter(Condition condition) {
        this.condition = FilterLimits.check(condition);
        this.selection = Selection.where(condition);
    }

    /**
     * Reads an expression such as {@code part = 'verb' AND topic IN (5, 20) AND NOT length >= 40}, of at most 4,000,000
     * characters.
     *
     * @throws IllegalArgumentException saying what is wrong, and at which position
     */
    public static Filter parse(String expression) {
        return new Filter(FilterParser.parse(expression));
    }

    /** {@code name = value}. */
    public static Filter equal(String name, Object value) {
        return compare(name, Condition.Operator.IN, Collections.singletonList(value));
    }

    /** {@code name != value}; on a list, whether no element is equal. */
    public static Filter notEqual(String name, Object value) {
        return not(equal(name, value));
    }

    /** {@code name < value}. */
    public static Filter less(String name, Object value) {
        return compare(name, Condition.Operator.LESS, Collections.singletonList(value));
    }

    /** {@code name <= value}. */
    public static Filter atMost(String name, Object value) {
        return compare(name, Condition.Operator.AT_MOST, Collections.singletonList(value));
    }

    /** {@code name > value}. */
    public static Filter greater(String name, Object value) {
        return compare(name, Condition.Operator.GREATER, Collections.singletonList(value));
    }

    /** {@code name >= value}. */
    public static Filter atLeast(String name, Object value) {
        return compare(name, Condition.Operator.AT_LEAST, Collections.singletonList(value));
    }

    /** {@code name BETWEEN low AND high}, both included. */
    public static Filter between(String name, Object low, Object high) {
        return compare(name, Condition.Operator.BETWEEN, Arrays.asList(low, high));
    }

    /** {@code name IN (values)}. No row is in an empty collection. */
    public static Filter in(String name, Collection<?> values) {
        return compare(name, Condition.Operator.IN, values);
    }

    /** {@code name CONTAINS text}: whether the text occurs in the attribute's, in the same case. */
    public static Filter contains(String name, String text) {
        return compare(name, Condition.Operator.CONTAINS, Collections.singletonList(text));
    }

    /** {@code name IS NULL}: whether the row lacks the attribute. */
    public static Filter isNull(String name) {
        return compare(name, Condition.Operator.IS_NULL, List.of());
    }

    /** {@code name IS NOT NULL}. */
    public static Filter isNotNull(String name) {
        return not(isNull(name));
    }

    /** {@code NOT filter}. */
    public static Filter not(Filter filter) {
        return new Filter(Condition.not(filter.condition));
    }

    /** {@code this AND other}. */
    public Filter and(Filter other) {
        return new Filter(Condition.join(true, List.of(condition, other.condition)));
    }

    /** {@code this OR other}. */
    public Filter or(Filter other) {
        return new Filter(Condition.join(false, List.of(condition, other.condition)));
    }

    /** Whether the two are made of the same comparisons in the same way. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Filter that && condition.equals(that.condition);
    }

    /** Agrees with {@link #equals}. */
    @Override
    public int hashCode() {
        return condition.hashCode();
    }

    /** An expression that {@link #parse} reads with the same meaning. */
    @Override
    public String toString() {
        return FilterPrinter.print(condition);
    }

    Condition condition() {
        return condition;
    }

    Selection selection() {
        return selection;
    }

    private static Filter compare(String name, Condition.Operator operator, Collection<?> given) {
        Objects.requireNonNull(name, "name");
        FilterLimits.checkValues(given.size());
        List<Object> values = new ArrayList<>();
        for (Object value : given) {
            values.add(Values.single(name, value));
        }
        return new Filter(new Condition.Comparison(name, operator, values));
    }
}
