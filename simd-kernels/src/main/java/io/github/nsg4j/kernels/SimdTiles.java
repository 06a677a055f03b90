package io.github.nsg4j.kernels;

import static io.github.nsg4j.kernels.Lanes.COUNT;
import static io.github.nsg4j.kernels.Lanes.FLOATS;
import static io.github.nsg4j.kernels.Lanes.INDICES;
import static io.github.nsg4j.kernels.Lanes.INTS;
import static io.github.nsg4j.kernels.Lanes.SWAP_1;
import static io.github.nsg4j.kernels.Lanes.SWAP_2;
import static io.github.nsg4j.kernels.Lanes.SWAP_4;
import static io.github.nsg4j.kernels.Lanes.SWAP_8;
import static jdk.incubator.vector.VectorOperators.MIN;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/** Tiles on the Vector API. */
final class SimdTiles implements Tiles {
    @Override
    public float recentre(float[] rows, int from, float[] centre) {
        FloatVector sum = FloatVector.zero(FLOATS);
        for (int d = 0; d < centre.length; d += COUNT) {
            FloatVector x = FloatVector.fromArray(FLOATS, rows, from + d).sub(FloatVector.fromArray(FLOATS, centre, d));
            x.intoArray(rows, from + d);
            sum = x.fma(x, sum);
        }
        sum = sum.add(sum.rearrange(SWAP_1));
        sum = sum.add(sum.rearrange(SWAP_2));
        sum = COUNT > 4 ? sum.add(sum.rearrange(SWAP_4)) : sum;
        sum = COUNT > 8 ? sum.add(sum.rearrange(SWAP_8)) : sum;
        return sum.lane(0);
    }

    @Override
    public void multiply(
            float[] rows,
            float[] rowBias,
            int count,
            int width,
            float[] panel,
            float[] columnBias,
            int column,
            float[] out,
            int stride) {
        for (int row = 0; row < count; row += 4) {
            for (int lane = 0; lane < STRIP; lane += 2 * COUNT) {
                tile(rows, rowBias, row, width, panel, column * width + lane, columnBias, column + lane, out, stride);
            }
        }
    }

    /** Four rows by two vectors of columns: eight sums fill the FMA units and fit in any CPU's registers. */
    private static void tile(
            float[] rows,
            float[] rowBias,
            int row,
            int width,
            float[] panel,
            int strip,
            float[] columnBias,
            int column,
            float[] out,
            int stride) {
        FloatVector left = FloatVector.fromArray(FLOATS, columnBias, column);
        FloatVector right = FloatVector.fromArray(FLOATS, columnBias, column + COUNT);
        FloatVector a0 = left.add(rowBias[row]);
        FloatVector a1 = right.add(rowBias[row]);
        FloatVector b0 = left.add(rowBias[row + 1]);
        FloatVector b1 = right.add(rowBias[row + 1]);
        FloatVector c0 = left.add(rowBias[row + 2]);
        FloatVector c1 = right.add(rowBias[row + 2]);
        FloatVector e0 = left.add(rowBias[row + 3]);
        FloatVector e1 = right.add(rowBias[row + 3]);
        int from = row * width;
        for (int d = 0; d < width; d++) {
            FloatVector p0 = FloatVector.fromArray(FLOATS, panel, strip + d * STRIP);
            FloatVector p1 = FloatVector.fromArray(FLOATS, panel, strip + d * STRIP + COUNT);
            FloatVector value = FloatVector.broadcast(FLOATS, rows[from + d]);
            a0 = value.fma(p0, a0);
            a1 = value.fma(p1, a1);
            value = FloatVector.broadcast(FLOATS, rows[from + width + d]);
            b0 = value.fma(p0, b0);
            b1 = value.fma(p1, b1);
            value = FloatVector.broadcast(FLOATS, rows[from + 2 * width + d]);
            c0 = value.fma(p0, c0);
            c1 = value.fma(p1, c1);
            value = FloatVector.broadcast(FLOATS, rows[from + 3 * width + d]);
            e0 = value.fma(p0, e0);
            e1 = value.fma(p1, e1);
        }
        int at = row * stride + column;
        a0.intoArray(out, at);
        a1.intoArray(out, at + COUNT);
        b0.intoArray(out, at + stride);
        b1.intoArray(out, at + stride + COUNT);
        c0.intoArray(out, at + 2 * stride);
        c1.intoArray(out, at + 2 * stride + COUNT);
        e0.intoArray(out, at + 3 * stride);
        e1.intoArray(out, at + 3 * stride + COUNT);
    }

    @Override
    public void leastOfRow(float[] distances, int from, int columns, int k, int[] best, int at, int stride) {
        int last = -1;
        for (int rank = 0; rank < k; rank++) {
            last = rank < columns ? leastAfter(distances, from, columns, last) : Integer.MAX_VALUE;
            best[at + rank * stride] = last;
        }
    }

    private static int leastAfter(float[] distances, int from, int columns, int last) {
        // The shift wraps every key up to the last one round to the top.
        int shift = Integer.MAX_VALUE - last;
        IntVector shiftedIndices = INDICES.add(shift);
        IntVector least = IntVector.broadcast(INTS, Integer.MAX_VALUE);
        for (int column = 0; column < columns; column += COUNT) {
            IntVector bits =
                    FloatVector.fromArray(FLOATS, distances, from + column).reinterpretAsInts();
            least = least.min(bits.max(0).and(~INDEX_MASK).add(shiftedIndices));
            shiftedIndices = shiftedIndices.add(COUNT);
        }
        return least.reduceLanes(MIN) - shift;
    }

    @Override
    public void mergeIntoColumns(float[] distances, int from, int columns, int row, int k, int[] best, int stride) {
        for (int column = 0; column < columns; column += COUNT) {
            IntVector bits =
                    FloatVector.fromArray(FLOATS, distances, from + column).reinterpretAsInts();
            IntVector key = bits.max(0).and(~INDEX_MASK).or(row);
            if (key.lt(IntVector.fromArray(INTS, best, (k - 1) * stride + column))
                    .anyTrue()) {
                for (int slot = column; slot < k * stride; slot += stride) {
                    IntVector held = IntVector.fromArray(INTS, best, slot);
                    held.min(key).intoArray(best, slot);
                    key = held.max(key);
                }
            }
        }
    }
}
