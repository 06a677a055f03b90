package io.github.nsg4j.io.columnar;

import java.math.BigDecimal;

/** The numbers that tables can hold and attributes cannot, as the nearest thing that an attribute can. */
final class TypedValues {
    private TypedValues() {}

    /** A number past 63 bits keeps its digits, as text. */
    static Object unsigned(long value) {
        return value >= 0 ? (Object) value : Long.toUnsignedString(value);
    }

    static Object decimal(BigDecimal value) {
        if (value.scale() > 0) {
            return value.doubleValue();
        }
        return value.toBigInteger().bitLength() < Long.SIZE ? (Object) value.longValue() : value.toPlainString();
    }
}
