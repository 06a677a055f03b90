package io.github.nsg4j.kernels;

import static io.github.nsg4j.kernels.Inputs.AT;
import static io.github.nsg4j.kernels.Inputs.assertSum;
import static io.github.nsg4j.kernels.Inputs.square;
import static io.github.nsg4j.kernels.Inputs.stored;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleBiFunction;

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
        int width = in.paddedTo(Distances.CHUNK);
        float[] query = in.floats(width + SPARE);
        float[] negatedSteps = in.floats(width);
        return byteSums(
                in,
                (memory, at, count, out) -> kernels.squaredToBytes(query, negatedSteps, width, memory, at, count, out),
                (d, level) -> square(query[d] + (double) negatedSteps[d] * level));
    }

    Trial dotToBytes(Inputs in) {
        int width = in.paddedTo(Distances.CHUNK);
        float[] query = in.floats(width + SPARE);
        return byteSums(
                in,
                (memory, at, count, out) -> kernels.dotToBytes(query, width, memory, at, count, out),
                (d, level) -> (double) query[d] * level);
    }

    Trial squaredBetweenBytes(Inputs in) {
        int width = in.paddedTo(Distances.CHUNK);
        float[] steps = in.floats(width);
        int[] levels = in.random.ints(2L * width, 0, 256).toArray();
        MemorySegment memory = asBytes(levels);
        return sum(
                () -> kernels.squaredBetweenBytes(steps, width, memory, AT, AT + width),
                width,
                d -> square((double) steps[d] * (levels[d] - levels[width + d])));
    }

    Trial differingBits(Inputs in) {
        long[] query = in.random.longs(in.size + SPARE).toArray();
        long[] row = in.random.longs(in.size).toArray();
        MemorySegment memory =
                stored(Long.BYTES * row.length, buffer -> buffer.asLongBuffer().put(row));
        return sum(
                () -> kernels.differingBits(query, in.size, memory, AT),
                in.size,
                word -> Long.bitCount(query[word] ^ row[word]));
    }

    private interface ByteKernel {
        void run(MemorySegment memory, long[] at, int count, float[] out);
    }

    private static Trial byteSums(Inputs in, ByteKernel kernel, ToDoubleBiFunction<Integer, Integer> term) {
        int width = in.paddedTo(Distances.CHUNK);
        int[] levels = in.random.ints((long) Distances.TOGETHER * width, 0, 256).toArray();
        MemorySegment memory = asBytes(levels);
        int[] starts = new int[Distances.TOGETHER];
        Arrays.setAll(starts, i -> (in.size + 3 * i) % starts.length * width);
        int count = 1 + in.size / 2 % starts.length;
        long[] at = Arrays.stream(starts).mapToLong(start -> AT + start).toArray();
        float[] out = new float[16];
        Runnable check = () -> {
            for (int i = 0; i < count; i++) {
                int start = starts[i];
                assertSum(out[i], width, d -> term.applyAsDouble(d, levels[start + d]));
            }
        };
        return new Trial(() -> kernel.run(memory, at, count, out), check, List.of(out));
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
