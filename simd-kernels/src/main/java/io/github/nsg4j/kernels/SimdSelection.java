package io.github.nsg4j.kernels;

import static io.github.nsg4j.kernels.Lanes.COUNT;
import static io.github.nsg4j.kernels.Lanes.FLOATS;
import static io.github.nsg4j.kernels.Lanes.LONGS;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;

/** Selection on the Vector API. Four lanes gain nothing here, so those take plain loops. */
final class SimdSelection implements Selection {
    private static final Selection PLAIN = new ScalarSelection();
    private static final int LONG_COUNT = COUNT / 2;
    private static final VectorShuffle<Long> ONE_UP = VectorShuffle.iota(LONGS, LONG_COUNT - 1, 1, true);
    private static final VectorMask<Long> FIRST = VectorMask.fromLong(LONGS, 1);

    /** Four vectors stay in registers while all values pass through them, as a load that overlaps a store would stall. */
    @Override
    public void insert(long[] sorted, int length, long[] values, int count) {
        // Only AVX-512 has the least of two longs as an instruction.
        if (COUNT < 16) {
            PLAIN.insert(sorted, length, values, count);
            return;
        }
        for (int at = 1; at != length + 1; at += 4 * LONG_COUNT) {
            LongVector a = LongVector.fromArray(LONGS, sorted, at);
            LongVector b = LongVector.fromArray(LONGS, sorted, at + LONG_COUNT);
            LongVector c = LongVector.fromArray(LONGS, sorted, at + 2 * LONG_COUNT);
            LongVector d = LongVector.fromArray(LONGS, sorted, at + 3 * LONG_COUNT);
            for (int i = 0; i != count; i++) {
                LongVector value = LongVector.broadcast(LONGS, values[i]);
                LongVector belowA = a.rearrange(ONE_UP);
                LongVector belowB = b.rearrange(ONE_UP);
                LongVector belowC = c.rearrange(ONE_UP);
                LongVector belowD = d.rearrange(ONE_UP);
                values[i] = belowD.max(value).lane(0);
                a = a.min(value).max(belowA.blend(Long.MIN_VALUE, FIRST));
                b = b.min(value).max(belowB.blend(belowA, FIRST));
                c = c.min(value).max(belowC.blend(belowB, FIRST));
                d = d.min(value).max(belowD.blend(belowC, FIRST));
            }
            a.intoArray(sorted, at);
            b.intoArray(sorted, at + LONG_COUNT);
            c.intoArray(sorted, at + 2 * LONG_COUNT);
            d.intoArray(sorted, at + 3 * LONG_COUNT);
        }
    }

    @Override
    public int below(float[] values, int from, int to, float bound, int[] positions) {
        int count = 0;
        for (int at = from; at != to; at += 2 * COUNT) {
            long under = FloatVector.fromArray(FLOATS, values, at).lt(bound).toLong()
                    | FloatVector.fromArray(FLOATS, values, at + COUNT)
                                    .lt(bound)
                                    .toLong()
                            << COUNT;
            for (; under != 0; under &= under - 1) {
                positions[count++] = at + Long.numberOfTrailingZeros(under);
            }
        }
        return count;
    }

    @Override
    public int countBelow(float[] values, int from, int to, float bound) {
        int count = 0;
        for (int at = from; at != to; at += 2 * COUNT) {
            count += FloatVector.fromArray(FLOATS, values, at).lt(bound).trueCount()
                    + FloatVector.fromArray(FLOATS, values, at + COUNT)
                            .lt(bound)
                            .trueCount();
        }
        return count;
    }
}
