package io.github.nsg4j.io.matrix;

import io.github.nsg4j.io.BadInputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Labels that take the same number of bytes each: integers, or NumPy's padded strings. */
public final class PackedLabels implements Labels {
    /** Spells the label at the buffer's position. */
    public interface Decoder {
        String decode(ByteBuffer bytes) throws CharacterCodingException;
    }

    private final String name;
    private final long count;
    private final Rows source;
    private final Decoder decoder;
    private long read;

    public PackedLabels(String name, long count, Rows source, Decoder decoder) {
        this.name = name;
        this.count = count;
        this.source = source;
        this.decoder = decoder;
    }

    public static Decoder integers(NumberType type) {
        return bytes -> type == NumberType.UINT64
                ? Long.toUnsignedString(type.integer(bytes, 0))
                : Long.toString(type.integer(bytes, 0));
    }

    static Decoder strings(int width, Charset charset) {
        return bytes -> {
            CharSequence text = charset.newDecoder().decode(bytes.slice(bytes.position(), width));
            int end = text.length();
            while (end > 0 && text.charAt(end - 1) == 0) {
                end--;
            }
            return text.subSequence(0, end).toString();
        };
    }

    @Override
    public @Nullable String next() throws IOException {
        if (read == count) {
            return null;
        }
        read++;
        try {
            return decoder.decode(source.next());
        } catch (CharacterCodingException e) {
            throw new BadInputException(name + ", " + position(), "the id is not Unicode text", e);
        }
    }

    @Override
    public String position() {
        return "row " + (read - 1);
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
