package io.github.nsg4j.graph;

import static io.github.nsg4j.kernels.LittleEndian.FLOAT;
import static io.github.nsg4j.kernels.LittleEndian.LONG;
import static io.github.nsg4j.kernels.LittleEndian.SHORT;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;

/** How the values of a row are stored. A segment takes the narrowest that gives every value back bit for bit. */
public enum Encoding {
    FLOAT32,
    FLOAT16,
    INT8,
    UINT8,
    /** Zeros and ones, in whole longs from the lowest bit up. */
    BIT;

    public int rowBytes(int dimension) {
        return switch (this) {
            case FLOAT32 -> Float.BYTES * dimension;
            case FLOAT16 -> Short.BYTES * dimension;
            case INT8, UINT8 -> dimension;
            case BIT -> Long.BYTES * Math.ceilDiv(dimension, Long.SIZE);
        };
    }

    /** Whether these values all come back as they are. */
    public boolean holds(float[] values) {
        int differing = 0;
        for (float value : values) {
            differing |= Float.floatToRawIntBits(nearest(value)) ^ Float.floatToRawIntBits(value);
        }
        return differing == 0;
    }

    private float nearest(float value) {
        return switch (this) {
            case FLOAT32 -> value;
            case FLOAT16 -> Float.float16ToFloat(Float.floatToFloat16(value));
            case INT8 -> (byte) (int) value;
            case UINT8 -> (int) value & 255;
            case BIT -> (int) value & 1;
        };
    }

    public void write(float[] values, int dimension, MemorySegment memory, long at) {
        switch (this) {
            case FLOAT32 -> MemorySegment.copy(values, 0, memory, FLOAT, at, dimension);
            case FLOAT16 -> {
                for (int d = 0; d < dimension; d++) {
                    memory.set(SHORT, at + 2L * d, Float.floatToFloat16(values[d]));
                }
            }
            case INT8, UINT8 -> {
                for (int d = 0; d < dimension; d++) {
                    memory.set(JAVA_BYTE, at + d, (byte) (int) values[d]);
                }
            }
            case BIT -> {
                for (int d = 0; d < dimension; d += Long.SIZE) {
                    memory.set(LONG, at + d / Byte.SIZE, pack(values, d, dimension));
                }
            }
        }
    }

    /** The word of bits that begins with this value. */
    public static long pack(float[] values, int from, int dimension) {
        long word = 0;
        for (int d = Math.min(from + Long.SIZE, dimension) - 1; d >= from; d--) {
            word = 2 * word + (Float.floatToRawIntBits(values[d]) >> 29 & 1);
        }
        return word;
    }

    public void read(MemorySegment memory, long at, int dimension, float[] out) {
        switch (this) {
            case FLOAT32 -> MemorySegment.copy(memory, FLOAT, at, out, 0, dimension);
            case FLOAT16 -> readHalves(memory, at, dimension, out);
            case INT8 -> readBytes(memory, at, dimension, -1, out);
            case UINT8 -> readBytes(memory, at, dimension, 255, out);
            case BIT -> {
                for (int d = 0; d < dimension; d++) {
                    out[d] = memory.get(JAVA_BYTE, at + d / Byte.SIZE) >> (d % Byte.SIZE) & 1;
                }
            }
        }
    }

    private static void readHalves(MemorySegment memory, long at, int dimension, float[] out) {
        for (int d = 0; d < dimension; d++) {
            out[d] = Float.float16ToFloat(memory.get(SHORT, at + 2L * d));
        }
    }

    private static void readBytes(MemorySegment memory, long at, int dimension, int mask, float[] out) {
        for (int d = 0; d < dimension; d++) {
            out[d] = (float) (memory.get(JAVA_BYTE, at + d) & mask);
        }
    }
}
