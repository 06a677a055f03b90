package io.github.nsg4j.attribute;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.nsg4j.AttributeType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Attribute values, and their bytes, whose unsigned order is the values' own. Once normalised, a value is a String, a
 * Long, a Double, a Boolean, an Instant, or a list of one of those.
 *
 * <pre>
 * text          UTF-8
 * whole number  big-endian with the sign bit flipped (8)
 * decimal       big-endian with the sign bit flipped, or every bit if it is negative (8)
 * boolean       0 or 1 (1)
 * timestamp     seconds since 1970 as a whole number (8) | big-endian nanoseconds (4)
 * </pre>
 */
public final class Values {
    private Values() {}

    /** A value or a list as it will be stored. Refuses what no attribute can hold. */
    public static Object normalised(String name, Object given) {
        if (!(given instanceof Collection<?> elements)) {
            return single(name, given);
        }
        List<Object> list = new ArrayList<>();
        for (Object element : elements) {
            list.add(single(name, element));
        }
        AttributeType type = list.stream().anyMatch(Double.class::isInstance)
                ? AttributeType.DECIMAL
                : typeOf(list).element();
        for (Object element : list) {
            if (!fits(element, type)) {
                throw refusal(
                        name,
                        "a list that mixes " + type.description() + " and "
                                + typeOf(element).description());
            }
        }
        list.replaceAll(element -> type == AttributeType.DECIMAL ? (Object) ((Number) element).doubleValue() : element);
        return List.copyOf(list);
    }

    /** The same for a value that must not be a list. */
    public static Object single(String name, @Nullable Object given) {
        return switch (given) {
            case null -> throw refusal(name, "null here: leave the attribute out, or ask whether it IS NULL");
            case String text when !isWholeUnicode(text) -> throw refusal(name, "text with half a surrogate pair");
            case Double number when number.isNaN() -> throw refusal(name, "NaN");
            case String _, Long _, Double _, Boolean _, Instant _ -> given;
            case Integer _, Short _, Byte _ -> ((Number) given).longValue();
            // As it prints, so that 0.1f equals the 0.1 of a filter.
            case Float number -> single(name, Double.valueOf(number.toString()));
            default ->
                throw refusal(
                        name,
                        "a " + given.getClass().getName()
                                + ": give a String, a whole number, a Double, a Boolean or an Instant");
        };
    }

    static AttributeType typeOf(Object value) {
        return switch (value) {
            case Long _ -> AttributeType.WHOLE_NUMBER;
            case Double _ -> AttributeType.DECIMAL;
            case Boolean _ -> AttributeType.BOOLEAN;
            case Instant _ -> AttributeType.TIMESTAMP;
            case List<?> list ->
                list.isEmpty()
                        ? AttributeType.EMPTY_LIST
                        : typeOf(list.getFirst()).list();
            default -> AttributeType.TEXT;
        };
    }

    /** Whether an attribute of this type can hold the value with nothing lost. */
    static boolean fits(Object value, AttributeType type) {
        if (value instanceof List<?> list) {
            return type.isList() && list.stream().allMatch(element -> fits(element, type.element()));
        }
        return typeOf(value) == type
                || (type == AttributeType.DECIMAL
                        && value instanceof Long whole
                        && compareNumbers(whole, whole.doubleValue()) == 0);
    }

    /** The bytes of a single value that fits this type. */
    static byte[] encode(Object value, AttributeType type) {
        return switch (type) {
            case WHOLE_NUMBER ->
                ByteBuffer.allocate(Long.BYTES)
                        .putLong((Long) value ^ Long.MIN_VALUE)
                        .array();
            case DECIMAL -> {
                long bits = Double.doubleToLongBits(((Number) value).doubleValue());
                yield ByteBuffer.allocate(Long.BYTES)
                        .putLong(bits < 0 ? ~bits : bits ^ Long.MIN_VALUE)
                        .array();
            }
            case BOOLEAN -> new byte[] {(byte) ((Boolean) value ? 1 : 0)};
            case TIMESTAMP -> {
                Instant time = (Instant) value;
                yield ByteBuffer.allocate(Long.BYTES + Integer.BYTES)
                        .putLong(time.getEpochSecond() ^ Long.MIN_VALUE)
                        .putInt(time.getNano())
                        .array();
            }
            default -> ((String) value).getBytes(UTF_8);
        };
    }

    static Object decode(byte[] bytes, AttributeType type) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        return switch (type) {
            case WHOLE_NUMBER -> in.getLong() ^ Long.MIN_VALUE;
            case DECIMAL -> {
                long bits = in.getLong();
                yield Double.longBitsToDouble(bits < 0 ? bits ^ Long.MIN_VALUE : ~bits);
            }
            case BOOLEAN -> in.get() != 0;
            case TIMESTAMP -> Instant.ofEpochSecond(in.getLong() ^ Long.MIN_VALUE, in.getInt());
            default -> new String(bytes, UTF_8);
        };
    }

    /** Exactly, whichever of the two is a Long and whichever a Double. The two zeros are equal. */
    static int compareNumbers(Number left, Number right) {
        double a = left.doubleValue();
        double b = right.doubleValue();
        if (a != b) {
            return a < b ? -1 : 1;
        }
        // Large longs round to the same double.
        return left instanceof Long || right instanceof Long ? exactly(left).compareTo(exactly(right)) : 0;
    }

    static boolean isWholeUnicode(String text) {
        for (int at = 0; at < text.length(); ) {
            int codePoint = text.codePointAt(at);
            if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
                return false;
            }
            at += Character.charCount(codePoint);
        }
        return true;
    }

    private static BigDecimal exactly(Number number) {
        return number instanceof Long whole ? BigDecimal.valueOf(whole) : new BigDecimal(number.doubleValue());
    }

    private static IllegalArgumentException refusal(String name, String what) {
        return new IllegalArgumentException("the attribute \"" + name + "\" cannot take " + what);
    }
}
