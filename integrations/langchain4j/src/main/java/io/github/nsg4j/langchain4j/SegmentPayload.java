package io.github.nsg4j.langchain4j;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.segment.TextSegment;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A text segment as a row's payload, big-endian. A row without a segment has an empty payload.
 *
 * <pre>
 * payload  version (1) | entries (4) | for each: key (string), type (1), value | text (string)
 * value    'S' string, 'U' UUID (16), 'I' int, 'L' long, 'F' float, 'D' double
 * string   n (4) | n bytes of UTF-8, or if n is negative, -n chars of UTF-16
 * </pre>
 */
final class SegmentPayload {
    private static final int VERSION = 1;

    private SegmentPayload() {}

    static byte[] of(@Nullable TextSegment segment) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        if (segment != null) {
            DataOutputStream out = new DataOutputStream(bytes);
            Map<String, Object> entries = segment.metadata().toMap();
            out.writeByte(VERSION);
            out.writeInt(entries.size());
            for (Map.Entry<String, Object> entry : entries.entrySet()) {
                writeString(entry.getKey(), out);
                writeValue(entry.getValue(), out);
            }
            writeString(segment.text(), out);
        }
        return bytes.toByteArray();
    }

    static @Nullable TextSegment segment(byte[] payload) {
        return payload.length == 0
                ? null
                : read(payload, in -> {
                    Metadata metadata = new Metadata(readEntries(in));
                    return new TextSegment(readString(in), metadata);
                });
    }

    /** The metadata alone, or null if the row has no segment. */
    static @Nullable Map<String, Object> entries(byte[] payload) {
        return payload.length == 0 ? null : read(payload, SegmentPayload::readEntries);
    }

    private static <T> T read(byte[] payload, Function<ByteBuffer, T> reader) {
        ByteBuffer in = ByteBuffer.wrap(payload);
        try {
            if (in.get() != VERSION) {
                throw new IllegalArgumentException("unknown version " + payload[0]);
            }
            return reader.apply(in);
        } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
            throw new IllegalStateException(
                    "a row's payload is not a text segment: the index is damaged, or another program wrote it", e);
        }
    }

    private static Map<String, Object> readEntries(ByteBuffer in) {
        Map<String, Object> entries = new HashMap<>();
        for (int left = in.getInt(); left > 0; left--) {
            entries.put(readString(in), readValue(in));
        }
        return entries;
    }

    private static void writeValue(Object value, DataOutputStream out) throws IOException {
        switch (value) {
            case String text -> writeString(text, typed('S', out));
            case Integer number -> typed('I', out).writeInt(number);
            case Long number -> typed('L', out).writeLong(number);
            case Float number -> typed('F', out).writeFloat(number);
            case Double number -> typed('D', out).writeDouble(number);
            case UUID uuid -> {
                typed('U', out).writeLong(uuid.getMostSignificantBits());
                out.writeLong(uuid.getLeastSignificantBits());
            }
            default -> throw new IllegalArgumentException("cannot store metadata of " + value.getClass());
        }
    }

    private static DataOutputStream typed(char type, DataOutputStream out) throws IOException {
        out.writeByte(type);
        return out;
    }

    private static Object readValue(ByteBuffer in) {
        int type = in.get();
        return switch (type) {
            case 'S' -> readString(in);
            case 'I' -> in.getInt();
            case 'L' -> in.getLong();
            case 'F' -> in.getFloat();
            case 'D' -> in.getDouble();
            case 'U' -> new UUID(in.getLong(), in.getLong());
            default -> throw new IllegalArgumentException("unknown type " + type);
        };
    }

    private static void writeString(String text, DataOutputStream out) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        if (new String(bytes, UTF_8).equals(text)) {
            out.writeInt(bytes.length);
            out.write(bytes);
        } else {
            // A splitter can cut an emoji in two, and UTF-8 cannot hold the halves.
            out.writeInt(-text.length());
            out.writeChars(text);
        }
    }

    private static String readString(ByteBuffer in) {
        int length = in.getInt();
        int start = in.position();
        if (length >= 0) {
            in.position(start + length);
            return new String(in.array(), in.arrayOffset() + start, length, UTF_8);
        }
        int bytes = -length * Character.BYTES;
        in.position(start + bytes);
        return in.slice(start, bytes).asCharBuffer().toString();
    }
}
