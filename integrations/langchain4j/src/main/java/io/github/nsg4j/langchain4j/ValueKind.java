package io.github.nsg4j.langchain4j;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.UUID;

/** The families of metadata values that compare with each other, each in the order LangChain4j's filters give it. */
enum ValueKind implements Comparator<Object> {
    NUMBER,
    TEXT,
    UUID_VALUE,
    /** NaN, the infinities, and types that metadata cannot hold. */
    UNORDERED;

    static ValueKind of(Object value) {
        return switch (value) {
            case String _ -> TEXT;
            case UUID _ -> UUID_VALUE;
            case Number number when Double.isFinite(number.doubleValue()) -> NUMBER;
            default -> UNORDERED;
        };
    }

    @Override
    public int compare(Object left, Object right) {
        return switch (this) {
            case NUMBER -> compareNumbers((Number) left, (Number) right);
            case TEXT -> ((String) left).compareTo((String) right);
            case UUID_VALUE -> ((UUID) left).compareTo((UUID) right);
            case UNORDERED -> 0;
        };
    }

    /** Numbers compare as they print, so 0.1f equals 0.1. The first two cases are shortcuts to the same answer. */
    private static int compareNumbers(Number left, Number right) {
        if (isWhole(left) && isWhole(right)) {
            return Long.compare(left.longValue(), right.longValue());
        }
        if (left.getClass() == right.getClass() && (left instanceof Double || left instanceof Float)) {
            // Adding zero turns -0.0 into 0.0.
            return Double.compare(left.doubleValue() + 0.0, right.doubleValue() + 0.0);
        }
        return new BigDecimal(left.toString()).compareTo(new BigDecimal(right.toString()));
    }

    private static boolean isWhole(Number number) {
        return number instanceof Integer || number instanceof Long;
    }
}
