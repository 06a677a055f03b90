package io.github.nsg4j.kernels;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.fail;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;

/** Seeded inputs of one size, and the sums that judge what kernels make of them. */
final class Inputs {
    /** Stored values start here, off any vector's alignment, and end with their memory: reading on would throw. */
    static final long AT = 12;

    final int size;
    final Random random;

    Inputs(int size) {
        this.size = size;
        random = new Random(size * 0x9E3779B97F4A7C15L);
    }

    int paddedTo(int multiple) {
        return Math.ceilDiv(size, multiple) * multiple;
    }

    float[] floats(int count) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = (float) random.nextGaussian();
        }
        return values;
    }

    static MemorySegment stored(float[] values) {
        return stored(
                Float.BYTES * values.length, buffer -> buffer.asFloatBuffer().put(values));
    }

    static MemorySegment stored(int[] values) {
        return stored(
                Integer.BYTES * values.length, buffer -> buffer.asIntBuffer().put(values));
    }

    static MemorySegment stored(int bytes, Consumer<ByteBuffer> filler) {
        MemorySegment memory = Arena.ofAuto().allocate(AT + bytes, 64);
        filler.accept(memory.asSlice(AT).asByteBuffer().order(LITTLE_ENDIAN));
        return memory;
    }

    static double square(double value) {
        return value * value;
    }

    /** Allows the rounding of a float sum of these terms, in any order. */
    static void assertSum(float actual, int terms, IntToDoubleFunction term) {
        double sum = 0;
        double magnitude = 0;
        for (int i = 0; i < terms; i++) {
            double value = term.applyAsDouble(i);
            sum += value;
            magnitude += Math.abs(value);
        }
        assertNear(actual, sum, 2e-7 * (4 + Math.sqrt(terms)) * (magnitude + 1));
    }

    static void assertNear(double actual, double expected, double tolerance) {
        if (actual != expected && !(Math.abs(actual - expected) <= tolerance)) {
            fail("expected %s ± %s, but got %s", expected, tolerance, actual);
        }
    }
}
