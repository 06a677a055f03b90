package io.github.nsg4j.kernels;

import static io.github.nsg4j.kernels.Inputs.AT;
import static io.github.nsg4j.kernels.Inputs.assertSum;
import static io.github.nsg4j.kernels.Inputs.square;
import static io.github.nsg4j.kernels.Inputs.stored;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.IntToDoubleFunction;

/** A trial of each distance kernel. Queries run on past their length, as reused buffers do. */
record DistanceTrials(Distances kernels) {
    private static final int SPARE = 40;

    Trial sumOfSquares(Inputs in) {
        float[] values = in.floats(in.size + SPARE);
        return sum(() -> kernels.sumOfSquares(values, in.size), in.size, d -> square(values[d]));
    }

    Trial squared(Inputs in) {
        float[] query = in.floats(in.size + SPARE);
        float[] row = in.floats(in.size);
        MemorySegment memory = stored(row);
        float scale = in.random.nextFloat(0.5f, 2);
        return sum(
                () -> kernels.squared(query, in.size, memory, AT, scale),
                in.size,
                d -> square(query[d] - (double) scale * row[d]));
    }

    Trial dot(Inputs in) {
        float[] query = in.floats(in.size + SPARE);
        float[] row = in.floats(in.size);
        MemorySegment memory = stored(row);
        float scale = in.random.nextFloat(0.5f, 2);
        return sum(
                () -> kernels.dot(query, in.size, memory, AT, scale), in.size, d -> (double) query[d] * scale * row[d]);
    }

    Trial squaredToBytes(Inputs in) {
        int[] levels = levels(in);
        float[] query = in.floats(levels.length + SPARE);
        float[] negatedSteps = in.floats(levels.length);
        MemorySegment memory = asBytes(levels);
        return sum(
                () -> kernels.squaredToBytes(query, negatedSteps, levels.length, memory, AT),
                levels.length,
                d -> square(query[d] + (double) negatedSteps[d] * levels[d]));
    }

    Trial dotToBytes(Inputs in) {
        int[] levels = levels(in);
        float[] query = in.floats(levels.length + SPARE);
        MemorySegment memory = asBytes(levels);
        return sum(
                () -> kernels.dotToBytes(query, levels.length, memory, AT),
                levels.length,
                d -> (double) query[d] * levels[d]);
    }

    Trial squaredToFour(Inputs in) {
        int width = in.paddedTo(16);
        int from = in.size % 3 * width;
        float[] rows = in.floats(from + 4 * width);
        float[] point = in.floats(width);
        MemorySegment memory = stored(point);
        float[] out = new float[16];
        Runnable check = () -> {
            for (int row = 0; row < 4; row++) {
                int start = from + row * width;
                assertSum(out[row], width, d -> square((double) rows[start + d] - point[d]));
            }
        };
        return new Trial(() -> kernels.squaredToFour(rows, from, width, memory, AT, out), check, List.of(out));
    }

    private static int[] levels(Inputs in) {
        return in.random.ints(in.paddedTo(Distances.CHUNK), 0, 256).toArray();
    }

    private static MemorySegment asBytes(int[] levels) {
        return stored(levels.length, buffer -> {
            for (int d = 0; d < levels.length; d++) {
                buffer.put(Distances.bytePosition(d), (byte) levels[d]);
            }
        });
    }

    private static Trial sum(DoubleSupplier kernel, int terms, IntToDoubleFunction term) {
        float[] out = new float[1];
        return new Trial(
                () -> out[0] = (float) kernel.getAsDouble(), () -> assertSum(out[0], terms, term), List.of(out));
    }
}
