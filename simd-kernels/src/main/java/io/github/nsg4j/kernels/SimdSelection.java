package io.github.nsg4j.kernels;

import static io.github.nsg4j.kernels.Lanes.COUNT;
import static io.github.nsg4j.kernels.Lanes.FLOATS;
import static io.github.nsg4j.kernels.Lanes.INDICES;
import static io.github.nsg4j.kernels.Lanes.INTS;
import static io.github.nsg4j.kernels.Lanes.LONGS;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;

/** Selection on the Vector API. Four lanes gain nothing here, and NEON cannot compress, so those take plain loops. */
final class SimdSelection implements Selection {
    @Override
    public void insert(long[] sorted, int length, long value) {
        LongVector inserted = LongVector.broadcast(LONGS, value);
        for (int at = length; at != 0; ) {
            at -= COUNT / 2;
            LongVector.fromArray(LONGS, sorted, at + 1)
                    .min(inserted)
                    .max(LongVector.fromArray(LONGS, sorted, at))
                    .intoArray(sorted, at + 1);
        }
    }

    @Override
    public int below(float[] values, int from, int to, float bound, int[] positions) {
        int count = 0;
        for (int at = from; at != to; at += COUNT) {
            VectorMask<Integer> under =
                    FloatVector.fromArray(FLOATS, values, at).lt(bound).cast(INTS);
            INDICES.add(at).compress(under).intoArray(positions, count);
            count += under.trueCount();
        }
        return count;
    }
}
