package io.github.nsg4j.kernels;

import static io.github.nsg4j.kernels.Lanes.COUNT;
import static io.github.nsg4j.kernels.Lanes.FLOATS;
import static io.github.nsg4j.kernels.Lanes.INTS;
import static io.github.nsg4j.kernels.Lanes.SWAP_1;
import static io.github.nsg4j.kernels.Lanes.SWAP_2;
import static io.github.nsg4j.kernels.Lanes.SWAP_4;
import static io.github.nsg4j.kernels.Lanes.SWAP_8;
import static io.github.nsg4j.kernels.Lanes.UPPER_1;
import static io.github.nsg4j.kernels.Lanes.UPPER_2;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.BIT_COUNT;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.MAX;
import static jdk.incubator.vector.VectorOperators.NE;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** Codes on the Vector API. */
final class SimdCodes implements Codes {
    private static final FloatVector SIGNS_1 = Lanes.signs(1);
    private static final FloatVector SIGNS_2 = Lanes.signs(2);
    private static final FloatVector SIGNS_4 = Lanes.signs(4);
    private static final FloatVector SIGNS_8 = Lanes.signs(8);
    private static final VectorSpecies<Short> SHORTS = FLOATS.withLanes(short.class);
    private static final VectorMask<Integer> UPPER_INTS = UPPER_1.cast(INTS);
    private static final VectorShuffle<Integer> SWAP_INTS = SWAP_1.cast(INTS);
    private static final int ROW_BYTES = 4 * GROUP;

    @Override
    public void mix(float[] from, float[] signs, int width, float[] to) {
        mixQuarters(from, signs, width / 4, to);
        mixWithinVectors(to, width);
        for (int gap = COUNT; gap < 16; gap *= 2) {
            mixAcrossVectors(to, width, gap);
        }
    }

    private static void mixQuarters(float[] from, float[] signs, int quarter, float[] to) {
        for (int d = 0; d < quarter; d += COUNT) {
            FloatVector a = FloatVector.fromArray(FLOATS, from, d).mul(FloatVector.fromArray(FLOATS, signs, d));
            FloatVector b = FloatVector.fromArray(FLOATS, from, d + quarter)
                    .mul(FloatVector.fromArray(FLOATS, signs, d + quarter));
            FloatVector c = FloatVector.fromArray(FLOATS, from, d + 2 * quarter)
                    .mul(FloatVector.fromArray(FLOATS, signs, d + 2 * quarter));
            FloatVector e = FloatVector.fromArray(FLOATS, from, d + 3 * quarter)
                    .mul(FloatVector.fromArray(FLOATS, signs, d + 3 * quarter));
            int at = COUNT == 16 ? 4 * d : 4 * (d & -16) + (d & 15);
            a.add(b).add(c.add(e)).intoArray(to, at);
            a.sub(b).add(c.sub(e)).intoArray(to, at + 16);
            a.add(b).sub(c.add(e)).intoArray(to, at + 32);
            a.sub(b).sub(c.sub(e)).intoArray(to, at + 48);
        }
    }

    private static void mixWithinVectors(float[] values, int width) {
        for (int d = 0; d < width; d += COUNT) {
            FloatVector x = FloatVector.fromArray(FLOATS, values, d);
            x = x.fma(SIGNS_1, x.rearrange(SWAP_1));
            x = x.fma(SIGNS_2, x.rearrange(SWAP_2));
            x = COUNT > 4 ? x.fma(SIGNS_4, x.rearrange(SWAP_4)) : x;
            x = COUNT > 8 ? x.fma(SIGNS_8, x.rearrange(SWAP_8)) : x;
            x.intoArray(values, d);
        }
    }

    private static void mixAcrossVectors(float[] values, int width, int gap) {
        for (int pair = 0; pair < width / 2; pair += COUNT) {
            int at = 2 * pair - (pair & (gap - 1));
            FloatVector a = FloatVector.fromArray(FLOATS, values, at);
            FloatVector b = FloatVector.fromArray(FLOATS, values, at + gap);
            a.add(b).intoArray(values, at);
            a.sub(b).intoArray(values, at + gap);
        }
    }

    @Override
    public float toPlanes(float[] values, int words, int[] planes) {
        IntVector largest = IntVector.zero(INTS);
        for (int d = 0; d < 32 * words; d += COUNT) {
            largest = largest.max(
                    FloatVector.fromArray(FLOATS, values, d).reinterpretAsInts().and(Integer.MAX_VALUE));
        }
        float step = ScalarCodes.stepFor(Float.intBitsToFloat(largest.reduceLanes(MAX)));
        int p0 = 0;
        int p1 = 0;
        int p2 = 0;
        int p3 = 0;
        for (int d = 0; d < 32 * words; d += COUNT) {
            IntVector level = FloatVector.fromArray(FLOATS, values, d)
                    .mul(0.5f / step)
                    .add(TOP_LEVEL / 2f)
                    .add(ScalarCodes.ROUNDER)
                    .reinterpretAsInts();
            // Each vector's bits enter at the top, so a word is whole after its last vector.
            p0 = p0 >>> COUNT | (int) level.and(1).compare(NE, 0).toLong() << -COUNT;
            p1 = p1 >>> COUNT | (int) level.and(2).compare(NE, 0).toLong() << -COUNT;
            p2 = p2 >>> COUNT | (int) level.and(4).compare(NE, 0).toLong() << -COUNT;
            p3 = p3 >>> COUNT | (int) level.and(8).compare(NE, 0).toLong() << -COUNT;
            int at = (d >> 5) * PLANES;
            planes[at + 3] = p3;
            planes[at + 2] = p2;
            planes[at + 1] = p1;
            planes[at] = p0;
        }
        return step;
    }

    @Override
    public void encode(
            float[] centre, int width, MemorySegment floats, long at, int words, int[] code, int slot, float[] sums) {
        FloatVector squares = FloatVector.zero(FLOATS);
        FloatVector lengths = squares;
        FloatVector along = squares;
        int bits = 0;
        for (int d = 0; d != 32 * words; d += COUNT) {
            FloatVector from = FloatVector.fromArray(FLOATS, centre, d);
            FloatVector offset = FloatVector.fromMemorySegment(FLOATS, floats, at + 4L * d, LITTLE_ENDIAN)
                    .sub(from);
            VectorMask<Float> positive = offset.compare(GT, 0);
            squares = offset.fma(offset, squares);
            lengths = lengths.add(offset.abs());
            along = along.add(from.neg().blend(from, positive));
            bits = bits >>> COUNT | (int) positive.toLong() << -COUNT;
            code[slot + GROUP * (d >> 5)] = bits;
        }
        for (int d = 32 * words; d != width; d += COUNT) {
            FloatVector offset = FloatVector.fromMemorySegment(FLOATS, floats, at + 4L * d, LITTLE_ENDIAN)
                    .sub(FloatVector.fromArray(FLOATS, centre, d));
            squares = offset.fma(offset, squares);
        }
        FloatVector low = squares.blend(lengths, UPPER_1)
                .add(lengths.blend(squares, UPPER_1).rearrange(SWAP_1));
        FloatVector high = along.add(along.rearrange(SWAP_1));
        FloatVector sum = low.blend(high, UPPER_2).add(high.blend(low, UPPER_2).rearrange(SWAP_2));
        sum = COUNT > 4 ? sum.add(sum.rearrange(SWAP_4)) : sum;
        sum = COUNT > 8 ? sum.add(sum.rearrange(SWAP_8)) : sum;
        sum.intoArray(sums, 0);
    }

    @Override
    public void estimate(
            MemorySegment codes, long group, int words, int[] planes, float step, float base, float[] out, int first) {
        FloatVector perBit = FloatVector.broadcast(FLOATS, -2 * step);
        FloatVector top = FloatVector.broadcast(FLOATS, step * (float) (TOP_LEVEL * 32 * words));
        for (int edge = 0; edge != GROUP; edge += COUNT) {
            long at = group + 4L * edge;
            // A sum in bit planes. Only what it carries out of its top is counted, as counting is slow before AVX-512.
            IntVector ones = IntVector.zero(INTS);
            IntVector twos = ones;
            IntVector fours = ones;
            IntVector eights = ones;
            IntVector sixteens = ones;
            for (int p = 0; p != PLANES * words; p += PLANES) {
                IntVector code = IntVector.fromMemorySegment(
                        INTS, codes, at + ROW_BYTES + (long) p * (ROW_BYTES / PLANES), LITTLE_ENDIAN);
                IntVector eight = code.lanewise(XOR, planes[p + 3]).lanewise(XOR, eights);
                IntVector four = code.lanewise(XOR, planes[p + 2]).lanewise(XOR, fours);
                IntVector two = code.lanewise(XOR, planes[p + 1]).lanewise(XOR, twos);
                IntVector one = code.lanewise(XOR, planes[p]);
                IntVector intoTwos = ones.and(one);
                IntVector intoFours = twos.lanewise(XOR, intoTwos).and(two).lanewise(XOR, twos);
                IntVector intoEights = fours.lanewise(XOR, intoFours).and(four).lanewise(XOR, fours);
                sixteens = sixteens.add(eights.lanewise(XOR, intoEights)
                        .and(eight)
                        .lanewise(XOR, eights)
                        .lanewise(BIT_COUNT));
                ones = ones.lanewise(XOR, one);
                twos = two.lanewise(XOR, intoTwos);
                fours = four.lanewise(XOR, intoFours);
                eights = eight.lanewise(XOR, intoEights);
            }
            IntVector differing = ones.lanewise(BIT_COUNT)
                    .add(twos.lanewise(BIT_COUNT).lanewise(LSHL, 1))
                    .add(fours.lanewise(BIT_COUNT).lanewise(LSHL, 2))
                    .add(eights.lanewise(BIT_COUNT).lanewise(LSHL, 3))
                    .add(sixteens.lanewise(LSHL, 4));
            IntVector factors = IntVector.fromMemorySegment(INTS, codes, at, LITTLE_ENDIAN);
            ((FloatVector) differing.convert(I2F, 0))
                    .fma(perBit, top)
                    .fma(
                            factors.lanewise(LSHL, 16).reinterpretAsFloats(),
                            factors.and(0xFFFF0000).reinterpretAsFloats().add(base))
                    .intoArray(out, first + edge);
        }
    }

    @Override
    public void estimateNodes(
            MemorySegment codes,
            int words,
            long[] nodes,
            int from,
            int to,
            short[] multipliers,
            int[] fieldBits,
            float offset,
            float scale,
            float[] out) {
        multiplyFields(codes, words, nodes, from, to, multipliers, fieldBits, out);
        ScalarCodes.applyFactors(codes, words, nodes, from, to, offset, scale, out);
    }

    /** Four nodes share each load of the query. A short holds the sum of its column of one cache line. */
    private static void multiplyFields(
            MemorySegment codes,
            int words,
            long[] nodes,
            int from,
            int to,
            short[] multipliers,
            int[] fieldBits,
            float[] out) {
        long pitch = 4L * words;
        for (int done = 0, end = (to - from + 3) & -4; done != end; done += 4) {
            long at0 = pitch * (int) nodes[from + done];
            long at1 = pitch * (int) nodes[Math.min(from + done + 1, to - 1)];
            long at2 = pitch * (int) nodes[Math.min(from + done + 2, to - 1)];
            long at3 = pitch * (int) nodes[Math.min(from + done + 3, to - 1)];
            IntVector low = IntVector.zero(INTS);
            IntVector high = low;
            for (int line = 0; line != words; line += LINE) {
                ShortVector s0 = ShortVector.zero(SHORTS);
                ShortVector s1 = s0;
                ShortVector s2 = s0;
                ShortVector s3 = s0;
                for (int word = line; word != line + LINE; word += COUNT) {
                    ShortVector x0 = ShortVector.fromMemorySegment(SHORTS, codes, at0 + 4L * word, LITTLE_ENDIAN);
                    ShortVector x1 = ShortVector.fromMemorySegment(SHORTS, codes, at1 + 4L * word, LITTLE_ENDIAN);
                    ShortVector x2 = ShortVector.fromMemorySegment(SHORTS, codes, at2 + 4L * word, LITTLE_ENDIAN);
                    ShortVector x3 = ShortVector.fromMemorySegment(SHORTS, codes, at3 + 4L * word, LITTLE_ENDIAN);
                    for (int field = 0; field != fieldBits.length; field++) {
                        ShortVector multiplier = ShortVector.fromArray(SHORTS, multipliers, 2 * (field * words + word));
                        int bits = fieldBits[field];
                        s0 = s0.add(x0.mul(multiplier));
                        s1 = s1.add(x1.mul(multiplier));
                        s2 = s2.add(x2.mul(multiplier));
                        s3 = s3.add(x3.mul(multiplier));
                        x0 = x0.lanewise(LSHR, bits);
                        x1 = x1.lanewise(LSHR, bits);
                        x2 = x2.lanewise(LSHR, bits);
                        x3 = x3.lanewise(LSHR, bits);
                    }
                }
                IntVector i0 = s0.reinterpretAsInts();
                i0 = i0.lanewise(LSHL, 16).lanewise(ASHR, 16).add(i0.lanewise(ASHR, 16));
                IntVector i1 = s1.reinterpretAsInts();
                i1 = i1.lanewise(LSHL, 16).lanewise(ASHR, 16).add(i1.lanewise(ASHR, 16));
                IntVector i2 = s2.reinterpretAsInts();
                i2 = i2.lanewise(LSHL, 16).lanewise(ASHR, 16).add(i2.lanewise(ASHR, 16));
                IntVector i3 = s3.reinterpretAsInts();
                i3 = i3.lanewise(LSHL, 16).lanewise(ASHR, 16).add(i3.lanewise(ASHR, 16));
                low = low.add(i0.blend(i1, UPPER_INTS))
                        .add(i1.blend(i0, UPPER_INTS).rearrange(SWAP_INTS));
                high = high.add(i2.blend(i3, UPPER_INTS))
                        .add(i3.blend(i2, UPPER_INTS).rearrange(SWAP_INTS));
            }
            FloatVector first = (FloatVector) low.convert(I2F, 0);
            FloatVector second = (FloatVector) high.convert(I2F, 0);
            FloatVector sum = first.blend(second, UPPER_2)
                    .add(second.blend(first, UPPER_2).rearrange(SWAP_2));
            sum = COUNT > 4 ? sum.add(sum.rearrange(SWAP_4)) : sum;
            sum = COUNT > 8 ? sum.add(sum.rearrange(SWAP_8)) : sum;
            sum.intoArray(out, done);
        }
    }
}
