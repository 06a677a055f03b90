package io.github.nsg4j.langchain4j;

import dev.langchain4j.store.embedding.filter.logical.And;
import dev.langchain4j.store.embedding.filter.logical.Not;
import dev.langchain4j.store.embedding.filter.logical.Or;
import io.github.nsg4j.Filter;
import io.github.nsg4j.langchain4j.MetadataAttributes.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One of LangChain4j's filters as the engine's.
 *
 * @param passing right for every row that is not undecided
 * @param undecided the rows that only the filter's own test can judge, if it does not fail on them: those whose metadata
 *     is not indexed, or holds a value of another type than it is compared with
 */
record FilterTranslation(Filter passing, Filter undecided) {
    private static final Filter NEVER = Filter.in(MetadataAttributes.STATE, List.of());

    /** Null if the filter has a class of the user's, or the engine cannot express it. */
    static @Nullable FilterTranslation of(
            dev.langchain4j.store.embedding.filter.Filter filter, Set<String> attributes) {
        if (!attributes.contains(MetadataAttributes.STATE) || !hasOnlyLangChain4jsClasses(filter)) {
            return null;
        }
        Translator translator = new Translator(attributes);
        try {
            Filter passing = translator.where(filter, true).and(MetadataAttributes.IS_INDEXED);
            Filter undecided = translator.undecided.stream()
                    .map(Filter::isNotNull)
                    .reduce(MetadataAttributes.IS_UNINDEXED, Filter::or);
            return new FilterTranslation(passing, undecided);
        } catch (IllegalArgumentException inexpressible) {
            return null;
        }
    }

    /** Any other class may test anything. So may a subclass, even one that equals its parent. */
    static boolean hasOnlyLangChain4jsClasses(dev.langchain4j.store.embedding.filter.Filter filter) {
        return filter.getClass()
                        .getPackageName()
                        .startsWith(dev.langchain4j.store.embedding.filter.Filter.class.getPackageName())
                && switch (filter) {
                    case And and -> hasOnlyLangChain4jsClasses(and.left()) && hasOnlyLangChain4jsClasses(and.right());
                    case Or or -> hasOnlyLangChain4jsClasses(or.left()) && hasOnlyLangChain4jsClasses(or.right());
                    case Not not -> hasOnlyLangChain4jsClasses(not.expression());
                    default -> true;
                };
    }

    Filter withUndecided() {
        return passing.or(undecided);
    }

    Filter withoutUndecided() {
        return passing.and(Filter.not(undecided));
    }

    private static final class Translator {
        final Set<String> attributes;
        final Set<String> undecided = new HashSet<>();

        Translator(Set<String> attributes) {
            this.attributes = attributes;
        }

        /** Where a filter has this verdict. Negation is pushed down, because the engine's would skip missing values. */
        Filter where(dev.langchain4j.store.embedding.filter.Filter filter, boolean verdict) {
            return switch (filter) {
                case Not not -> where(not.expression(), !verdict);
                case And and -> join(verdict, where(and.left(), verdict), where(and.right(), verdict));
                case Or or -> join(!verdict, where(or.left(), verdict), where(or.right(), verdict));
                default -> where(Comparison.of(filter), verdict);
            };
        }

        private Filter where(Comparison comparison, boolean verdict) {
            boolean holds = verdict != comparison.negated();
            List<Filter> kinds = new ArrayList<>();
            for (Kind kind : Kind.values()) {
                String attribute = kind.attribute(comparison.key());
                if (attributes.contains(attribute)) {
                    Filter test = comparison.on(kind);
                    if (test == null) {
                        undecided.add(attribute);
                    } else {
                        kinds.add(holds ? test : Filter.not(test).or(Filter.isNull(attribute)));
                    }
                }
            }
            return kinds.stream()
                    .reduce((a, b) -> join(!holds, a, b))
                    .orElse(holds ? NEVER : MetadataAttributes.IS_INDEXED);
        }

        private static Filter join(boolean both, Filter left, Filter right) {
            return both ? left.and(right) : left.or(right);
        }
    }
}
