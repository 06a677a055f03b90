package io.github.nsg4j.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A trial of each selection kernel. */
record SelectionTrials(Selection kernels) {
    Trial insert(Inputs in) {
        int length = in.paddedTo(Selection.STEP);
        long[] before = LongStream.concat(LongStream.of(Long.MIN_VALUE), in.random.longs(length))
                .sorted()
                .toArray();
        long value = in.size % 7 == 0 ? before[length / 2] : in.random.nextLong();
        long[] sorted = new long[before.length];
        long[] expected = LongStream.concat(LongStream.of(before), LongStream.of(value))
                .sorted()
                .limit(before.length)
                .toArray();
        Runnable call = () -> {
            System.arraycopy(before, 0, sorted, 0, before.length);
            kernels.insert(sorted, length, value);
        };
        return new Trial(call, () -> assertThat(sorted).isEqualTo(expected), List.of(sorted));
    }

    Trial below(Inputs in) {
        int to = Codes.GROUP + in.paddedTo(Codes.GROUP);
        float[] values = in.floats(to);
        float bound = values[to - 1];
        int[] expected =
                IntStream.range(Codes.GROUP, to).filter(i -> values[i] < bound).toArray();
        int[] positions = new int[to];
        int[] count = new int[1];
        return new Trial(
                () -> count[0] = kernels.below(values, Codes.GROUP, to, bound, positions),
                () -> assertThat(Arrays.copyOf(positions, count[0])).isEqualTo(expected),
                List.of(count));
    }
}
