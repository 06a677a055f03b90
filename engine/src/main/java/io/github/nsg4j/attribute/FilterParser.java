package io.github.nsg4j.attribute;

import io.github.nsg4j.attribute.Condition.Comparison;
import io.github.nsg4j.attribute.Condition.Operator;
import io.github.nsg4j.attribute.FilterLexer.Kind;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a filter's text.
 *
 * <pre>
 * any         all {OR all}
 * all         factor {AND factor}
 * factor      NOT factor | ( any ) | comparison
 * comparison  name (= | != | &lt;&gt; | &lt; | &lt;= | &gt; | &gt;=) value | name IS [NOT] NULL
 *             | name [NOT] (IN ( [value {, value}] ) | BETWEEN value AND value | CONTAINS 'text')
 * name        a word | "any text"
 * value       a number | 'text' | TRUE | FALSE | TIMESTAMP 'text' | DATE 'text'
 * </pre>
 */
public final class FilterParser {
    private static final int DATE_LENGTH = "2000-01-01".length();

    private final FilterLexer tokens;
    private int comparisons;
    private int values;

    private FilterParser(String source) {
        tokens = new FilterLexer(source);
    }

    public static Condition parse(String source) {
        if (source.length() > FilterLimits.MOST_CHARACTERS) {
            throw new IllegalArgumentException("a filter has at most 4,000,000 characters, not " + source.length());
        }
        FilterParser parser = new FilterParser(source);
        Condition condition = parser.junction(false, 0);
        if (parser.tokens.kind() != Kind.END) {
            throw parser.tokens.expected("AND, OR or the end");
        }
        return condition;
    }

    private Condition junction(boolean all, int depth) {
        List<Condition> parts = new ArrayList<>();
        do {
            parts.add(all ? factor(depth) : junction(true, depth));
        } while (tokens.take(all ? "AND" : "OR"));
        return Condition.join(all, parts);
    }

    private Condition factor(int depth) {
        if (depth > FilterLimits.MOST_DEPTH) {
            throw tokens.error(FilterLimits.TOO_DEEP);
        }
        if (tokens.take("NOT")) {
            return Condition.not(factor(depth + 1));
        }
        if (tokens.take("(")) {
            Condition inner = junction(false, depth + 1);
            tokens.expect(")");
            return inner;
        }
        if (++comparisons > FilterLimits.MOST_COMPARISONS) {
            throw tokens.error(FilterLimits.TOO_MANY_COMPARISONS);
        }
        String name = tokens.token();
        if (tokens.kind() != Kind.QUOTED_NAME && !(tokens.kind() == Kind.WORD && FilterLexer.isPlainName(name))) {
            throw tokens.expected("the name of an attribute");
        }
        tokens.advance();
        return comparison(name);
    }

    private Condition comparison(String name) {
        for (Map.Entry<Operator, String> sign : FilterPrinter.SIGNS.entrySet()) {
            if (tokens.take(sign.getValue())) {
                return new Comparison(name, sign.getKey(), List.of(value()));
            }
        }
        if (tokens.take("!=") || tokens.take("<>")) {
            return Condition.not(new Comparison(name, Operator.IN, List.of(value())));
        }
        boolean is = tokens.take("IS");
        boolean negated = tokens.take("NOT");
        Comparison comparison;
        if (is) {
            tokens.expect("NULL");
            comparison = new Comparison(name, Operator.IS_NULL, List.of());
        } else if (tokens.take("IN")) {
            comparison = new Comparison(name, Operator.IN, list());
        } else if (tokens.take("BETWEEN")) {
            Object low = value();
            tokens.expect("AND");
            comparison = new Comparison(name, Operator.BETWEEN, List.of(low, value()));
        } else if (tokens.take("CONTAINS")) {
            comparison = new Comparison(name, Operator.CONTAINS, List.of(quoted()));
            tokens.advance();
        } else {
            throw tokens.expected(
                    negated ? "IN, BETWEEN or CONTAINS" : "=, !=, <, <=, >, >=, IN, BETWEEN, CONTAINS or IS");
        }
        return negated ? Condition.not(comparison) : comparison;
    }

    private List<Object> list() {
        tokens.expect("(");
        List<Object> list = new ArrayList<>();
        if (!tokens.take(")")) {
            do {
                list.add(value());
            } while (tokens.take(","));
            tokens.expect(")");
        }
        return list;
    }

    private Object value() {
        if (++values > FilterLimits.MOST_VALUES) {
            throw tokens.error(FilterLimits.TOO_MANY_VALUES);
        }
        if (tokens.take("TRUE")) {
            return true;
        }
        if (tokens.take("FALSE")) {
            return false;
        }
        Object value;
        if (tokens.take("TIMESTAMP") || tokens.take("DATE")) {
            value = instant(quoted());
            if (value == null) {
                throw tokens.expected("a time such as '2024-05-31' or '2024-05-31T14:30:00Z'");
            }
        } else if (tokens.kind() == Kind.TEXT) {
            Instant instant = instant(tokens.token());
            value = instant == null ? tokens.token() : new Condition.DateLike(tokens.token(), instant);
        } else if (tokens.kind() == Kind.NUMBER) {
            value = number(tokens.token());
        } else {
            throw tokens.expected(
                    tokens.token().equalsIgnoreCase("NULL")
                            ? "a value (for a missing one, write IS NULL)"
                            : "a value (text goes in single quotes)");
        }
        tokens.advance();
        return value;
    }

    private String quoted() {
        if (tokens.kind() != Kind.TEXT) {
            throw tokens.expected("text in single quotes");
        }
        return tokens.token();
    }

    private static Object number(String digits) {
        try {
            return Long.valueOf(digits);
        } catch (NumberFormatException notWhole) {
            return Double.valueOf(digits);
        }
    }

    /** ISO 8601, with a space or a T before the time, and in UTC unless it gives an offset. Null for other text. */
    private static @Nullable Instant instant(String text) {
        if (text.length() < DATE_LENGTH || (text.charAt(4) != '-' && text.charAt(0) != '+' && text.charAt(0) != '-')) {
            return null;
        }
        String iso = text.replace(' ', 'T');
        try {
            if (iso.length() == DATE_LENGTH) {
                return LocalDate.parse(iso).atStartOfDay().toInstant(ZoneOffset.UTC);
            }
            if (iso.charAt(4) != '-') {
                // A year with a sign, as an Instant far from today prints.
                return Instant.parse(iso);
            }
            TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, Instant::from, LocalDateTime::from);
            return time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) time;
        } catch (DateTimeException notATime) {
            return null;
        }
    }
}
