package io.github.nsg4j.kernels;

import static io.github.nsg4j.kernels.Lanes.COUNT;
import static io.github.nsg4j.kernels.Lanes.FLOATS;
import static io.github.nsg4j.kernels.Lanes.INTS;
import static io.github.nsg4j.kernels.ScalarSketches.CHORD_2;
import static io.github.nsg4j.kernels.ScalarSketches.CHORD_4;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.BIT_COUNT;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/** Sketches on the Vector API. */
final class SimdSketches implements Sketches {
    @Override
    public void sketch(
            float[] centre,
            int coordinates,
            MemorySegment floats,
            long at,
            int levels,
            float spacing,
            int[] sketches,
            int position) {
        float lowest = (1 - levels) * spacing / 2;
        int pitch = levels * GROUP;
        for (int d = 0; d != coordinates; d += 2 * COUNT) {
            FloatVector a = FloatVector.fromMemorySegment(FLOATS, floats, at + 4L * d, LITTLE_ENDIAN)
                    .sub(FloatVector.fromArray(FLOATS, centre, d));
            FloatVector b = FloatVector.fromMemorySegment(FLOATS, floats, at + 4L * d + 4L * COUNT, LITTLE_ENDIAN)
                    .sub(FloatVector.fromArray(FLOATS, centre, d + COUNT));
            float threshold = lowest;
            for (int word = position + (d >> 5) * pitch, end = word + pitch; word != end; word += GROUP) {
                int bits = (int) (a.compare(GT, threshold).toLong()
                        | b.compare(GT, threshold).toLong() << COUNT);
                // Narrow vectors enter at the top, so a word is whole after its last pair.
                sketches[word] = COUNT == 16 ? bits : sketches[word] >>> (2 * COUNT) | bits << (-2 * COUNT);
                threshold += spacing;
            }
        }
    }

    @Override
    public void lower(int[] sketches, float[] lengths, float radiansABit, int from, int end, int[] least) {
        int own = Sketches.position(from);
        int begin = from + 1;
        int stop = (end + 2 * COUNT - 1) & (-2 * COUNT);
        for (int i = Math.min(begin & (-2 * COUNT), stop); i != stop; i += 2 * COUNT) {
            int others = Sketches.position(i) - own;
            IntVector a = IntVector.zero(INTS);
            IntVector b = a;
            for (int word = own; word != own + WORDS * GROUP; word += 2 * GROUP) {
                IntVector first = IntVector.broadcast(INTS, sketches[word]);
                IntVector second = IntVector.broadcast(INTS, sketches[word + GROUP]);
                int row = others + word;
                a = a.add(IntVector.fromArray(INTS, sketches, row)
                        .lanewise(XOR, first)
                        .lanewise(BIT_COUNT)
                        .add(IntVector.fromArray(INTS, sketches, row + GROUP)
                                .lanewise(XOR, second)
                                .lanewise(BIT_COUNT)));
                b = b.add(IntVector.fromArray(INTS, sketches, row + COUNT)
                        .lanewise(XOR, first)
                        .lanewise(BIT_COUNT)
                        .add(IntVector.fromArray(INTS, sketches, row + GROUP + COUNT)
                                .lanewise(XOR, second)
                                .lanewise(BIT_COUNT)));
            }
            for (int lane = i; lane != i + 2 * COUNT; lane += COUNT, a = b) {
                FloatVector angle = ((FloatVector) a.convert(I2F, 0)).mul(radiansABit);
                FloatVector square = angle.mul(angle);
                FloatVector chord =
                        square.mul(CHORD_4).add(CHORD_2).mul(square).add(1).mul(square);
                FloatVector length = FloatVector.fromArray(FLOATS, lengths, lane);
                FloatVector gap = length.sub(lengths[from]);
                IntVector bits =
                        gap.fma(gap, length.mul(lengths[from]).mul(chord)).reinterpretAsInts();
                IntVector held = IntVector.fromArray(INTS, least, lane);
                held.blend(held.min(bits), Lanes.INDICES.add(lane - begin).compare(VectorOperators.ULT, end - begin))
                        .intoArray(least, lane);
            }
        }
    }
}
