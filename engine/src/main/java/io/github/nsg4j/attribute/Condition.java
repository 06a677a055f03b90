package io.github.nsg4j.attribute;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A filter as a tree. No junction holds one of its own kind, and no negation holds a negation. */
public sealed interface Condition {
    /** What a comparison asks. Equality is {@link #IN} with one value. */
    enum Operator {
        IN,
        LESS,
        AT_MOST,
        GREATER,
        AT_LEAST,
        BETWEEN,
        CONTAINS,
        IS_NULL
    }

    /** Its values are single, normalised {@link Values}, or {@link DateLike}. */
    record Comparison(String name, Operator operator, List<Object> values) implements Condition {}

    record Not(Condition negated) implements Condition {}

    /** AND if all parts must hold, and otherwise OR. */
    record Junction(boolean all, List<Condition> parts) implements Condition {}

    /** Quoted text in an expression that reads as a date. It is a timestamp beside timestamps, and text beside text. */
    record DateLike(String text, Instant instant) {}

    static Condition not(Condition condition) {
        return condition instanceof Not(Condition negated) ? negated : new Not(condition);
    }

    static Condition join(boolean all, List<Condition> conditions) {
        List<Condition> parts = new ArrayList<>();
        for (Condition condition : conditions) {
            if (condition instanceof Junction junction && junction.all == all) {
                parts.addAll(junction.parts);
            } else {
                parts.add(condition);
            }
        }
        return parts.size() == 1 ? parts.getFirst() : new Junction(all, parts);
    }

    default void forEachComparison(Consumer<Comparison> action) {
        switch (this) {
            case Comparison comparison -> action.accept(comparison);
            case Not not -> not.negated.forEachComparison(action);
            case Junction junction -> junction.parts.forEach(part -> part.forEachComparison(action));
        }
    }
}
