package io.github.nsg4j.kernels;

import static io.github.nsg4j.kernels.Lanes.COUNT;
import static io.github.nsg4j.kernels.Lanes.FLOATS;
import static io.github.nsg4j.kernels.Lanes.INTS;
import static io.github.nsg4j.kernels.Lanes.LONGS;
import static io.github.nsg4j.kernels.Lanes.SWAP_1;
import static io.github.nsg4j.kernels.Lanes.SWAP_2;
import static io.github.nsg4j.kernels.Lanes.SWAP_4;
import static io.github.nsg4j.kernels.Lanes.SWAP_8;
import static io.github.nsg4j.kernels.Lanes.UPPER_1;
import static io.github.nsg4j.kernels.Lanes.UPPER_2;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.BIT_COUNT;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;

/** Distances on the Vector API. */
final class SimdDistances implements Distances {
    @Override
    public float sumOfSquares(float[] values, int length) {
        FloatVector sum = FloatVector.zero(FLOATS);
        int whole = length & -COUNT;
        for (int d = 0; d < whole; d += COUNT) {
            FloatVector x = FloatVector.fromArray(FLOATS, values, d);
            sum = x.fma(x, sum);
        }
        sum = sum.add(sum.rearrange(SWAP_1));
        sum = sum.add(sum.rearrange(SWAP_2));
        sum = COUNT > 4 ? sum.add(sum.rearrange(SWAP_4)) : sum;
        sum = COUNT > 8 ? sum.add(sum.rearrange(SWAP_8)) : sum;
        return sum.lane(0) + ScalarDistances.squaresBetween(values, whole, length);
    }

    @Override
    public float squared(float[] query, int length, MemorySegment floats, long at, float scale) {
        FloatVector negated = FloatVector.broadcast(FLOATS, -scale);
        FloatVector even = FloatVector.zero(FLOATS);
        FloatVector odd = even;
        int whole = length & -2 * COUNT;
        for (int d = 0; d != whole; d += 2 * COUNT) {
            FloatVector a = FloatVector.fromMemorySegment(FLOATS, floats, at + 4L * d, LITTLE_ENDIAN)
                    .fma(negated, FloatVector.fromArray(FLOATS, query, d));
            FloatVector b = FloatVector.fromMemorySegment(FLOATS, floats, at + 4L * d + 4L * COUNT, LITTLE_ENDIAN)
                    .fma(negated, FloatVector.fromArray(FLOATS, query, d + COUNT));
            even = a.fma(a, even);
            odd = b.fma(b, odd);
        }
        FloatVector sum = even.add(odd);
        sum = sum.add(sum.rearrange(SWAP_1));
        sum = sum.add(sum.rearrange(SWAP_2));
        sum = COUNT > 4 ? sum.add(sum.rearrange(SWAP_4)) : sum;
        sum = COUNT > 8 ? sum.add(sum.rearrange(SWAP_8)) : sum;
        return sum.lane(0) + ScalarDistances.squaredBetween(query, whole, length, floats, at, scale);
    }

    @Override
    public float dot(float[] query, int length, MemorySegment floats, long at, float scale) {
        FloatVector even = FloatVector.zero(FLOATS);
        FloatVector odd = even;
        int whole = length & -2 * COUNT;
        for (int d = 0; d != whole; d += 2 * COUNT) {
            even = FloatVector.fromMemorySegment(FLOATS, floats, at + 4L * d, LITTLE_ENDIAN)
                    .mul(scale)
                    .fma(FloatVector.fromArray(FLOATS, query, d), even);
            odd = FloatVector.fromMemorySegment(FLOATS, floats, at + 4L * d + 4L * COUNT, LITTLE_ENDIAN)
                    .mul(scale)
                    .fma(FloatVector.fromArray(FLOATS, query, d + COUNT), odd);
        }
        FloatVector sum = even.add(odd);
        sum = sum.add(sum.rearrange(SWAP_1));
        sum = sum.add(sum.rearrange(SWAP_2));
        sum = COUNT > 4 ? sum.add(sum.rearrange(SWAP_4)) : sum;
        sum = COUNT > 8 ? sum.add(sum.rearrange(SWAP_8)) : sum;
        return sum.lane(0) + ScalarDistances.dotBetween(query, whole, length, floats, at, scale);
    }

    @Override
    public void squaredToBytes(
            float[] query, float[] negatedSteps, int width, MemorySegment bytes, long[] at, int count, float[] out) {
        FloatVector s0 = FloatVector.zero(FLOATS);
        FloatVector s1 = s0;
        FloatVector s2 = s0;
        FloatVector s3 = s0;
        long at0 = at[0];
        long at1 = at[1];
        long at2 = at[2];
        long at3 = at[3];
        for (int position = 0; position != width; position += 4 * COUNT) {
            int first = COUNT == 16 ? position : (position & -CHUNK) | (position >> 2 & 15);
            IntVector p0 = IntVector.fromMemorySegment(INTS, bytes, at0 + position, LITTLE_ENDIAN);
            IntVector p1 = IntVector.fromMemorySegment(INTS, bytes, at1 + position, LITTLE_ENDIAN);
            IntVector p2 = IntVector.fromMemorySegment(INTS, bytes, at2 + position, LITTLE_ENDIAN);
            IntVector p3 = IntVector.fromMemorySegment(INTS, bytes, at3 + position, LITTLE_ENDIAN);
            for (int run = 0; run < 4; run++) {
                FloatVector q = FloatVector.fromArray(FLOATS, query, first + 16 * run);
                FloatVector step = FloatVector.fromArray(FLOATS, negatedSteps, first + 16 * run);
                FloatVector x0 =
                        ((FloatVector) p0.lanewise(LSHR, 8 * run).and(255).convert(I2F, 0)).fma(step, q);
                s0 = x0.fma(x0, s0);
                FloatVector x1 =
                        ((FloatVector) p1.lanewise(LSHR, 8 * run).and(255).convert(I2F, 0)).fma(step, q);
                s1 = x1.fma(x1, s1);
                if (count > 2) {
                    FloatVector x2 =
                            ((FloatVector) p2.lanewise(LSHR, 8 * run).and(255).convert(I2F, 0)).fma(step, q);
                    s2 = x2.fma(x2, s2);
                    FloatVector x3 =
                            ((FloatVector) p3.lanewise(LSHR, 8 * run).and(255).convert(I2F, 0)).fma(step, q);
                    s3 = x3.fma(x3, s3);
                }
            }
        }
        // The four sums share one vector, each in every fourth lane.
        FloatVector low = s0.blend(s1, UPPER_1).add(s1.blend(s0, UPPER_1).rearrange(SWAP_1));
        FloatVector high = s2.blend(s3, UPPER_1).add(s3.blend(s2, UPPER_1).rearrange(SWAP_1));
        FloatVector sum = low.blend(high, UPPER_2).add(high.blend(low, UPPER_2).rearrange(SWAP_2));
        sum = COUNT > 4 ? sum.add(sum.rearrange(SWAP_4)) : sum;
        sum = COUNT > 8 ? sum.add(sum.rearrange(SWAP_8)) : sum;
        sum.intoArray(out, 0);
    }

    @Override
    public void dotToBytes(float[] query, int width, MemorySegment bytes, long[] at, int count, float[] out) {
        FloatVector s0 = FloatVector.zero(FLOATS);
        FloatVector s1 = s0;
        FloatVector s2 = s0;
        FloatVector s3 = s0;
        long at0 = at[0];
        long at1 = at[1];
        long at2 = at[2];
        long at3 = at[3];
        for (int position = 0; position != width; position += 4 * COUNT) {
            int first = COUNT == 16 ? position : (position & -CHUNK) | (position >> 2 & 15);
            IntVector p0 = IntVector.fromMemorySegment(INTS, bytes, at0 + position, LITTLE_ENDIAN);
            IntVector p1 = IntVector.fromMemorySegment(INTS, bytes, at1 + position, LITTLE_ENDIAN);
            IntVector p2 = IntVector.fromMemorySegment(INTS, bytes, at2 + position, LITTLE_ENDIAN);
            IntVector p3 = IntVector.fromMemorySegment(INTS, bytes, at3 + position, LITTLE_ENDIAN);
            for (int run = 0; run < 4; run++) {
                FloatVector q = FloatVector.fromArray(FLOATS, query, first + 16 * run);
                s0 = ((FloatVector) p0.lanewise(LSHR, 8 * run).and(255).convert(I2F, 0)).fma(q, s0);
                s1 = ((FloatVector) p1.lanewise(LSHR, 8 * run).and(255).convert(I2F, 0)).fma(q, s1);
                if (count > 2) {
                    s2 = ((FloatVector) p2.lanewise(LSHR, 8 * run).and(255).convert(I2F, 0)).fma(q, s2);
                    s3 = ((FloatVector) p3.lanewise(LSHR, 8 * run).and(255).convert(I2F, 0)).fma(q, s3);
                }
            }
        }
        // The four sums share one vector, each in every fourth lane.
        FloatVector low = s0.blend(s1, UPPER_1).add(s1.blend(s0, UPPER_1).rearrange(SWAP_1));
        FloatVector high = s2.blend(s3, UPPER_1).add(s3.blend(s2, UPPER_1).rearrange(SWAP_1));
        FloatVector sum = low.blend(high, UPPER_2).add(high.blend(low, UPPER_2).rearrange(SWAP_2));
        sum = COUNT > 4 ? sum.add(sum.rearrange(SWAP_4)) : sum;
        sum = COUNT > 8 ? sum.add(sum.rearrange(SWAP_8)) : sum;
        sum.intoArray(out, 0);
    }

    @Override
    public float squaredBetweenBytes(float[] steps, int width, MemorySegment bytes, long first, long second) {
        FloatVector sum = FloatVector.zero(FLOATS);
        for (int position = 0; position != width; position += 4 * COUNT) {
            int d = COUNT == 16 ? position : (position & -CHUNK) | (position >> 2 & 15);
            IntVector x = IntVector.fromMemorySegment(INTS, bytes, first + position, LITTLE_ENDIAN);
            IntVector y = IntVector.fromMemorySegment(INTS, bytes, second + position, LITTLE_ENDIAN);
            for (int run = 0; run < 4; run++) {
                IntVector levels = x.lanewise(LSHR, 8 * run)
                        .and(255)
                        .sub(y.lanewise(LSHR, 8 * run).and(255));
                FloatVector difference =
                        ((FloatVector) levels.convert(I2F, 0)).mul(FloatVector.fromArray(FLOATS, steps, d + 16 * run));
                sum = difference.fma(difference, sum);
            }
        }
        sum = sum.add(sum.rearrange(SWAP_1));
        sum = sum.add(sum.rearrange(SWAP_2));
        sum = COUNT > 4 ? sum.add(sum.rearrange(SWAP_4)) : sum;
        sum = COUNT > 8 ? sum.add(sum.rearrange(SWAP_8)) : sum;
        return sum.lane(0);
    }

    @Override
    public int differingBits(long[] query, int words, MemorySegment bits, long at) {
        // Narrower vectors have no instruction that counts bits.
        int whole = COUNT == 16 ? words & -8 : 0;
        int rest = ScalarDistances.differingBitsBetween(query, whole, words, bits, at);
        if (whole == 0) {
            return rest;
        }
        LongVector counts = LongVector.zero(LONGS);
        for (int word = 0; word != whole; word += 8) {
            counts = LongVector.fromMemorySegment(LONGS, bits, at + (long) Long.BYTES * word, LITTLE_ENDIAN)
                    .lanewise(XOR, LongVector.fromArray(LONGS, query, word))
                    .lanewise(BIT_COUNT)
                    .add(counts);
        }
        return rest + (int) counts.reduceLanes(ADD);
    }
}
