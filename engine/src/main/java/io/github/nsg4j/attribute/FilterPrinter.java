package io.github.nsg4j.attribute;

import io.github.nsg4j.attribute.Condition.Operator;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes a filter as text that {@link FilterParser} reads. */
public final class FilterPrinter {
    /** The operators that stand between a name and one value. */
    static final Map<Operator, String> SIGNS = Map.of(
            Operator.IN,
            "=",
            Operator.LESS,
            "<",
            Operator.AT_MOST,
            "<=",
            Operator.GREATER,
            ">",
            Operator.AT_LEAST,
            ">=");

    private FilterPrinter() {}

    public static String print(Condition condition) {
        return switch (condition) {
            case Condition.Comparison comparison -> name(comparison.name()) + " " + test(comparison);
            case Condition.Not not -> "NOT " + bracketed(not.negated());
            case Condition.Junction junction ->
                junction.parts().stream()
                        .map(FilterPrinter::bracketed)
                        .collect(Collectors.joining(junction.all() ? " AND " : " OR "));
        };
    }

    static String value(Object value) {
        return switch (value) {
            case String text -> "'" + text.replace("'", "''") + "'";
            case Condition.DateLike date -> value(date.text());
            case Instant instant -> "TIMESTAMP '" + instant + "'";
            case Boolean truth -> truth ? "TRUE" : "FALSE";
            case Double number when number.isInfinite() -> number > 0 ? "1e999" : "-1e999";
            default -> value.toString();
        };
    }

    private static String bracketed(Condition condition) {
        return condition instanceof Condition.Junction ? "(" + print(condition) + ")" : print(condition);
    }

    private static String test(Condition.Comparison comparison) {
        List<String> values =
                comparison.values().stream().map(FilterPrinter::value).toList();
        Operator operator = comparison.operator();
        if (operator == Operator.IN && values.size() != 1) {
            return "IN (" + String.join(", ", values) + ")";
        }
        return switch (operator) {
            case IS_NULL -> "IS NULL";
            case BETWEEN -> "BETWEEN " + String.join(" AND ", values);
            case CONTAINS -> "CONTAINS " + values.getFirst();
            default -> SIGNS.get(operator) + " " + values.getFirst();
        };
    }

    private static String name(String name) {
        return FilterLexer.isPlainName(name) ? name : '"' + name.replace("\"", "\"\"") + '"';
    }
}
