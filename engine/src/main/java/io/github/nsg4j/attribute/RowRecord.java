package io.github.nsg4j.attribute;

import io.github.nsg4j.store.Bytes;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * One row's attributes as bytes, and a cursor over them. A row without any has no bytes. Each number takes seven bits a
 * byte, low bits first, with the top bit set in all but its last.
 *
 * <pre>
 * for each attribute  its number | 0 for a single value, or one more than the length of its list
 *   for each value    its length | its bytes, as in {@link Values}
 * </pre>
 */
public final class RowRecord {
    private final ByteBuffer in;
    private int attribute;
    private boolean isList;
    private int valuesLeft;

    RowRecord(byte[] bytes) {
        in = ByteBuffer.wrap(bytes);
    }

    /** The bytes of values that the schema accepts. */
    public static byte[] encode(Map<String, Object> values, AttributeSchema schema) {
        if (values.isEmpty()) {
            return Bytes.NONE;
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        values.forEach((name, value) -> {
            AttributeSchema.Attribute attribute = Objects.requireNonNull(schema.find(name));
            List<?> elements = value instanceof List<?> list ? list : List.of(value);
            writeNumber(attribute.number(), out);
            writeNumber(attribute.type().isList() ? elements.size() + 1 : 0, out);
            for (Object element : elements) {
                byte[] bytes = Values.encode(element, attribute.type().element());
                writeNumber(bytes.length, out);
                out.writeBytes(bytes);
            }
        });
        return out.toByteArray();
    }

    /** The attributes whose names are wanted, in the order they were given. */
    public static Map<String, Object> decode(byte[] bytes, AttributeSchema schema, Predicate<String> wanted) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (RowRecord record = new RowRecord(bytes); record.nextAttribute(); ) {
            AttributeSchema.Attribute attribute = schema.get(record.attribute);
            if (wanted.test(attribute.name())) {
                List<Object> elements = new ArrayList<>();
                while (record.hasValue()) {
                    elements.add(
                            Values.decode(record.nextValue(), attribute.type().element()));
                }
                values.put(attribute.name(), record.isList ? List.copyOf(elements) : elements.getFirst());
            }
        }
        return Collections.unmodifiableMap(values);
    }

    /** Moves to the next attribute, if there is one. */
    boolean nextAttribute() {
        for (; valuesLeft > 0; valuesLeft--) {
            int length = readLength();
            in.position(in.position() + length);
        }
        if (!in.hasRemaining()) {
            return false;
        }
        attribute = readNumber();
        int count = readNumber();
        isList = count > 0;
        valuesLeft = isList ? count - 1 : 1;
        return true;
    }

    int attribute() {
        return attribute;
    }

    boolean isList() {
        return isList;
    }

    boolean hasValue() {
        return valuesLeft > 0;
    }

    byte[] nextValue() {
        valuesLeft--;
        byte[] value = new byte[readLength()];
        in.get(value);
        return value;
    }

    private int readLength() {
        return Objects.checkIndex(readNumber(), in.remaining() + 1);
    }

    private int readNumber() {
        int number = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            number |= (next & 0x7f) << shift;
            if (next >= 0) {
                return number;
            }
        }
    }

    private static void writeNumber(int number, ByteArrayOutputStream out) {
        int left = number;
        for (; left > 0x7f; left >>>= 7) {
            out.write(left | 0x80);
        }
        out.write(left);
    }
}
