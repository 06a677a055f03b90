package io.github.nsg4j.io.columnar;

import io.github.nsg4j.io.columns.CellKind;
import io.github.nsg4j.io.columns.Column;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.FloatingPointVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.complex.BaseListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.complex.MapVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.jspecify.annotations.Nullable;

/** One column of an Arrow record batch: single values or lists of them, perhaps in a dictionary or a struct. */
final class ArrowColumn implements TypedTable.Values {
    private final FieldVector vector;
    private final List<FieldVector> structs;
    private final DictionaryProvider dictionaries;
    private final IntSupplier row;
    private final boolean isList;
    /** The vector itself, or the elements of its lists. */
    private final FieldVector leaves;

    ArrowColumn(FieldVector vector, List<FieldVector> structs, DictionaryProvider dictionaries, IntSupplier row) {
        this.vector = vector;
        this.structs = structs;
        this.dictionaries = dictionaries;
        this.row = row;
        isList = (vector instanceof BaseListVector && !(vector instanceof MapVector))
                || vector instanceof LargeListVector;
        leaves = isList ? vector.getChildrenFromFields().getFirst() : vector;
    }

    /** The dictionary that the leaves point into, or the leaves themselves. */
    private FieldVector stored() {
        DictionaryEncoding encoding = leaves.getField().getDictionary();
        return encoding == null ? leaves : dictionaries.lookup(encoding.getId()).getVector();
    }

    private ArrowType.ArrowTypeID type() {
        return stored().getField().getType().getTypeID();
    }

    Column describe(int position, String group) {
        CellKind kind = switch (type()) {
            case Int, FloatingPoint ->
                !isList ? CellKind.NUMBER : stored().equals(leaves) ? CellKind.LIST : CellKind.OTHER;
            case Utf8, LargeUtf8, Utf8View -> isList ? CellKind.OTHER : CellKind.TEXT;
            default -> CellKind.OTHER;
        };
        boolean whole = type() == ArrowType.ArrowTypeID.Int;
        return new Column(
                position, group, vector.getName(), kind, whole ? Column.Values.WHOLE : Column.Values.FRACTIONS);
    }

    boolean isReadable() {
        return switch (type()) {
            case Int, FloatingPoint, Decimal, Bool, Utf8, LargeUtf8, Utf8View, Date, Timestamp, Null -> true;
            default -> false;
        };
    }

    private boolean isNull() {
        int at = row.getAsInt();
        return vector.isNull(at) || structs.stream().anyMatch(struct -> struct.isNull(at));
    }

    private int start() {
        return vector instanceof LargeListVector large
                ? Math.toIntExact(large.getElementStartIndex(row.getAsInt()))
                : ((BaseListVector) vector).getElementStartIndex(row.getAsInt());
    }

    @Override
    public int length() {
        if (isNull()) {
            return 0;
        }
        int end = vector instanceof LargeListVector large
                ? Math.toIntExact(large.getElementEndIndex(row.getAsInt()))
                : ((BaseListVector) vector).getElementEndIndex(row.getAsInt());
        return Objects.checkIndex(end - start(), leaves.getValueCount() + 1);
    }

    @Override
    public boolean holdsBytes() {
        return stored().getField().getType() instanceof ArrowType.Int type && type.getBitWidth() == Byte.SIZE;
    }

    @Override
    public boolean copyList(float[] out) {
        int start = start();
        int length = length();
        for (int i = 0; i < length; i++) {
            if (leaves.isNull(start + i)) {
                return false;
            }
            out[i] = leaves instanceof FloatingPointVector floats
                    ? (float) floats.getValueAsDouble(start + i)
                    : ((Number) Objects.requireNonNull(leaf(start + i))).floatValue();
        }
        return true;
    }

    @Override
    public @Nullable Object value() {
        if (isNull()) {
            return null;
        }
        if (!isList) {
            return leaf(row.getAsInt());
        }
        return IntStream.range(start(), start() + length())
                .<@Nullable Object>mapToObj(this::leaf)
                .toList();
    }

    private @Nullable Object leaf(int index) {
        if (leaves.isNull(index)) {
            return null;
        }
        FieldVector stored = stored();
        int at = stored.equals(leaves) ? index : Math.toIntExact(((BaseIntVector) leaves).getValueAsLong(index));
        if (stored.isNull(at)) {
            return null;
        }
        return switch (stored) {
            case UInt8Vector unsigned -> TypedValues.unsigned(unsigned.get(at));
            case BaseIntVector whole -> whole.getValueAsLong(at);
            case Float8Vector doubles -> doubles.get(at);
            case FloatingPointVector floats -> (float) floats.getValueAsDouble(at);
            case DateDayVector days -> Instant.EPOCH.plus(days.get(at), ChronoUnit.DAYS);
            case DateMilliVector millis -> Instant.ofEpochMilli(millis.get(at));
            case TimeStampVector times -> Instant.EPOCH.plus(times.get(at), unit(times));
            default ->
                switch (stored.getObject(at)) {
                    case Boolean flag -> flag;
                    case BigDecimal decimal -> TypedValues.decimal(decimal);
                    case Object text -> text.toString();
                };
        };
    }

    private static ChronoUnit unit(TimeStampVector times) {
        return switch (((ArrowType.Timestamp) times.getField().getType()).getUnit()) {
            case SECOND -> ChronoUnit.SECONDS;
            case MILLISECOND -> ChronoUnit.MILLIS;
            case MICROSECOND -> ChronoUnit.MICROS;
            case NANOSECOND -> ChronoUnit.NANOS;
        };
    }
}
