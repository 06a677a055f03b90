package io.github.nsg4j.langchain4j;

import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.store.embedding.filter.Filter;
import dev.langchain4j.store.embedding.filter.comparison.ContainsString;
import dev.langchain4j.store.embedding.filter.comparison.IsEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsGreaterThan;
import dev.langchain4j.store.embedding.filter.comparison.IsGreaterThanOrEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsIn;
import dev.langchain4j.store.embedding.filter.comparison.IsLessThan;
import dev.langchain4j.store.embedding.filter.comparison.IsLessThanOrEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsNotEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsNotIn;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One of LangChain4j's filters on a single key. The filter itself gives the verdicts, and the type errors.
 *
 * @param pivots the values it compares with: its verdict changes only at these. None if order does not decide it
 */
record Comparison(Filter filter, String key, Collection<?> pivots) {
    /** Null for any other filter. */
    static @Nullable Comparison of(Filter filter) {
        return switch (filter) {
            case IsEqualTo f -> new Comparison(f, f.key(), List.of(f.comparisonValue()));
            case IsNotEqualTo f -> new Comparison(f, f.key(), List.of(f.comparisonValue()));
            case IsLessThan f -> new Comparison(f, f.key(), List.of(f.comparisonValue()));
            case IsLessThanOrEqualTo f -> new Comparison(f, f.key(), List.of(f.comparisonValue()));
            case IsGreaterThan f -> new Comparison(f, f.key(), List.of(f.comparisonValue()));
            case IsGreaterThanOrEqualTo f -> new Comparison(f, f.key(), List.of(f.comparisonValue()));
            case IsIn f -> new Comparison(f, f.key(), f.comparisonValues());
            case IsNotIn f -> new Comparison(f, f.key(), f.comparisonValues());
            case ContainsString f -> new Comparison(f, f.key(), List.of());
            default -> null;
        };
    }

    boolean passes(Object value) {
        // The one test that runs on every distinct value, where wrapping each in a Metadata would cost the most.
        if (filter instanceof ContainsString contains && value instanceof String text) {
            return text.contains(contains.comparisonValue());
        }
        return filter.test(new Metadata(Map.of(key, value)));
    }

    boolean passesWithoutKey() {
        return filter.test(new Metadata());
    }

    /** Whether the order of this kind of value decides the verdict. */
    boolean follows(ValueKind kind) {
        return kind != ValueKind.UNORDERED
                && !pivots.isEmpty()
                && pivots.stream().allMatch(pivot -> ValueKind.of(pivot) == kind);
    }
}
