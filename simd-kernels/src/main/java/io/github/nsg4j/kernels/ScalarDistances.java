package io.github.nsg4j.kernels;

import static io.github.nsg4j.kernels.LittleEndian.FLOAT;
import static io.github.nsg4j.kernels.LittleEndian.LONG;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;

/** Distances in plain loops. */
final class ScalarDistances implements Distances {
    @Override
    public float sumOfSquares(float[] values, int length) {
        return squaresBetween(values, 0, length);
    }

    static float squaresBetween(float[] values, int from, int to) {
        float sum = 0;
        for (int d = from; d < to; d++) {
            sum += values[d] * values[d];
        }
        return sum;
    }

    @Override
    public float squared(float[] query, int length, MemorySegment floats, long at, float scale) {
        return squaredBetween(query, 0, length, floats, at, scale);
    }

    static float squaredBetween(float[] query, int from, int to, MemorySegment floats, long at, float scale) {
        float sum = 0;
        for (int d = from; d < to; d++) {
            float difference = query[d] - scale * floats.get(FLOAT, at + 4L * d);
            sum += difference * difference;
        }
        return sum;
    }

    @Override
    public float dot(float[] query, int length, MemorySegment floats, long at, float scale) {
        return dotBetween(query, 0, length, floats, at, scale);
    }

    static float dotBetween(float[] query, int from, int to, MemorySegment floats, long at, float scale) {
        float sum = 0;
        for (int d = from; d < to; d++) {
            sum += query[d] * (scale * floats.get(FLOAT, at + 4L * d));
        }
        return sum;
    }

    @Override
    public void squaredToBytes(
            float[] query, float[] negatedSteps, int width, MemorySegment bytes, long[] at, int count, float[] out) {
        for (int i = 0; i < count; i++) {
            float sum = 0;
            for (int d = 0; d < width; d++) {
                float difference = query[d] + negatedSteps[d] * level(bytes, at[i], d);
                sum += difference * difference;
            }
            out[i] = sum;
        }
    }

    @Override
    public void dotToBytes(float[] query, int width, MemorySegment bytes, long[] at, int count, float[] out) {
        for (int i = 0; i < count; i++) {
            float sum = 0;
            for (int d = 0; d < width; d++) {
                sum += query[d] * level(bytes, at[i], d);
            }
            out[i] = sum;
        }
    }

    @Override
    public float squaredBetweenBytes(float[] steps, int width, MemorySegment bytes, long first, long second) {
        float sum = 0;
        for (int d = 0; d < width; d++) {
            float difference = steps[d] * (level(bytes, first, d) - level(bytes, second, d));
            sum += difference * difference;
        }
        return sum;
    }

    private static float level(MemorySegment bytes, long at, int dimension) {
        return Byte.toUnsignedInt(bytes.get(JAVA_BYTE, at + Distances.bytePosition(dimension)));
    }

    @Override
    public int differingBits(long[] query, int words, MemorySegment bits, long at) {
        return differingBitsBetween(query, 0, words, bits, at);
    }

    static int differingBitsBetween(long[] query, int from, int to, MemorySegment bits, long at) {
        int count = 0;
        for (int word = from; word != to; word++) {
            count += Long.bitCount(query[word] ^ bits.get(LONG, at + (long) Long.BYTES * word));
        }
        return count;
    }
}
