package io.github.nsg4j.io.matrix;

import java.nio.ByteBuffer;
import java.util.Optional;

/** The element types of binary files, and their conversion to float. */
public enum NumberType {
    FLOAT16('f', 2),
    /** After {@link #FLOAT16}, which is the one that {@link #of} finds. */
    BFLOAT16('f', 2),
    FLOAT32('f', 4),
    FLOAT64('f', 8),
    INT8('i', 1),
    INT16('i', 2),
    INT32('i', 4),
    INT64('i', 8),
    UINT8('u', 1),
    UINT16('u', 2),
    UINT32('u', 4),
    UINT64('u', 8),
    /** One byte for each, which is not eight packed bits. */
    BOOLEAN('b', 1);

    private final char kind;
    private final int bytes;

    NumberType(char kind, int bytes) {
        this.kind = kind;
        this.bytes = bytes;
    }

    /** Finds a type by NumPy's letter (f, i, u or b) and its width. */
    public static Optional<NumberType> of(char kind, int bytes) {
        for (NumberType type : values()) {
            if (type.kind == kind && type.bytes == bytes) {
                return Optional.of(type);
            }
        }
        return Optional.empty();
    }

    public int bytes() {
        return bytes;
    }

    public boolean isInteger() {
        return kind != 'f';
    }

    /** Converts {@code count} values from the buffer's position on, without moving it. */
    public void decode(ByteBuffer in, float[] out, int count) {
        int at = in.position();
        switch (this) {
            case FLOAT32 -> in.asFloatBuffer().get(out, 0, count);
            case FLOAT16 -> {
                for (int i = 0; i < count; i++) {
                    out[i] = Float.float16ToFloat(in.getShort(at + 2 * i));
                }
            }
            case BFLOAT16 -> {
                for (int i = 0; i < count; i++) {
                    out[i] = Float.intBitsToFloat(in.getShort(at + 2 * i) << 16);
                }
            }
            case FLOAT64 -> {
                for (int i = 0; i < count; i++) {
                    out[i] = (float) in.getDouble(at + 8 * i);
                }
            }
            case INT8 -> {
                for (int i = 0; i < count; i++) {
                    out[i] = in.get(at + i);
                }
            }
            case UINT8, BOOLEAN -> {
                for (int i = 0; i < count; i++) {
                    out[i] = in.get(at + i) & 0xFF;
                }
            }
            case UINT64 -> {
                for (int i = 0; i < count; i++) {
                    out[i] = unsigned(integer(in, i));
                }
            }
            default -> {
                for (int i = 0; i < count; i++) {
                    out[i] = (float) integer(in, i);
                }
            }
        }
    }

    /** Returns the value that lies {@code index} elements past the buffer's position. */
    long integer(ByteBuffer in, int index) {
        int at = in.position() + index * bytes;
        return switch (this) {
            case INT8 -> in.get(at);
            case UINT8, BOOLEAN -> Byte.toUnsignedLong(in.get(at));
            case INT16 -> in.getShort(at);
            case UINT16 -> Short.toUnsignedLong(in.getShort(at));
            case INT32 -> in.getInt(at);
            case UINT32 -> Integer.toUnsignedLong(in.getInt(at));
            case INT64, UINT64 -> in.getLong(at);
            case FLOAT16, BFLOAT16, FLOAT32, FLOAT64 ->
                throw new IllegalStateException(this + " is not an integer type");
        };
    }

    public static float unsigned(long value) {
        // Halving keeps the lowest bit, so that the conversion still rounds correctly.
        return value >= 0 ? (float) value : 2 * (float) ((value >>> 1) | (value & 1));
    }
}
