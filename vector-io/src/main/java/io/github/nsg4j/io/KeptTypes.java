package io.github.nsg4j.io;

import io.github.nsg4j.AttributeType;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The type of each kept column, settled from all its values before the first row is added. */
final class KeptTypes {
    private final Map<String, AttributeType> fixed;
    /** In the order met; null while a column has had no value. */
    private final Map<String, @Nullable AttributeType> seen = new LinkedHashMap<>();

    /** The types that the index already has hold, whatever the files suggest. */
    KeptTypes(Map<String, AttributeType> fixed) {
        this.fixed = fixed;
    }

    /** Widens each column's type to hold this row's value too. */
    void see(Map<String, @Nullable Object> row) {
        row.forEach((name, value) -> {
            AttributeType before = seen.get(name);
            seen.put(name, before == AttributeType.TEXT ? before : wider(before, typeOf(value)));
        });
    }

    /** Refuses a name that is neither a field of any record nor an attribute of the index, which must be a slip. */
    void requireAll(ReadOptions options, Path file) throws BadInputException {
        for (String name : options.keep()) {
            ReadOptions one = options.withKeep(List.of(name));
            if (!one.keepsAll()
                    && Stream.concat(seen.keySet().stream(), fixed.keySet().stream())
                            .noneMatch(one::keepsByName)) {
                throw new BadInputException(
                        file.toString(), "no row has a field " + BadInputException.quoted(name) + " to keep");
            }
        }
    }

    /** The columns that have a value somewhere, or a type in the index. */
    Map<String, AttributeType> types() {
        Map<String, AttributeType> types = new LinkedHashMap<>();
        seen.keySet().forEach(name -> types.computeIfAbsent(name, this::type));
        return types;
    }

    /** Returns a row's values as the engine takes them. */
    Map<String, @Nullable Object> typed(Map<String, @Nullable Object> row) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        row.forEach((name, given) -> {
            AttributeType type = type(name);
            if (type != null) {
                values.put(name, withoutGaps(converted(given, type)));
            }
        });
        return values;
    }

    private static @Nullable Object converted(@Nullable Object given, AttributeType type) {
        return switch (given) {
            case TextCell cell -> cell.as(type);
            // A column of unsigned ids is text as soon as one of them passes 63 bits.
            case Long whole when type == AttributeType.TEXT -> whole.toString();
            case null, default -> given;
        };
    }

    private @Nullable AttributeType type(String name) {
        AttributeType type = fixed.get(name);
        return type == null || type == AttributeType.EMPTY_LIST ? seen.get(name) : type;
    }

    /** NaN is how NumPy and pandas say that a value is missing. */
    private static @Nullable Object withoutGaps(@Nullable Object value) {
        return switch (value) {
            case Number number when Double.isNaN(number.doubleValue()) -> null;
            case List<?> list ->
                list.stream().filter(element -> withoutGaps(element) != null).toList();
            case null, default -> value;
        };
    }

    private static @Nullable AttributeType typeOf(@Nullable Object value) {
        return switch (withoutGaps(value)) {
            case null -> null;
            case TextCell cell -> typeOf(cell.value());
            case Long _ -> AttributeType.WHOLE_NUMBER;
            case Number _ -> AttributeType.DECIMAL;
            case Boolean _ -> AttributeType.BOOLEAN;
            case Instant _ -> AttributeType.TIMESTAMP;
            case List<?> list -> {
                AttributeType element = null;
                for (Object each : list) {
                    element = wider(element, typeOf(each));
                }
                yield element == null ? AttributeType.EMPTY_LIST : element.list();
            }
            default -> AttributeType.TEXT;
        };
    }

    private static @Nullable AttributeType wider(@Nullable AttributeType a, @Nullable AttributeType b) {
        if (a == null || b == null || a == b) {
            return a == null ? b : a;
        }
        if (a.isList() != b.isList()) {
            return AttributeType.TEXT;
        }
        if (a == AttributeType.EMPTY_LIST || b == AttributeType.EMPTY_LIST) {
            return a == AttributeType.EMPTY_LIST ? b : a;
        }
        boolean numbers =
                Set.of(a.element(), b.element()).equals(Set.of(AttributeType.WHOLE_NUMBER, AttributeType.DECIMAL));
        return !numbers ? AttributeType.TEXT : a.isList() ? AttributeType.DECIMAL_LIST : AttributeType.DECIMAL;
    }
}
