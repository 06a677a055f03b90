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
        long[] given = in.random.longs(1 + in.size % 9).toArray();
        given[0] = in.size % 7 == 0 ? before[length / 2] : given[0];
        long[] values = new long[given.length];
        long[] sorted = new long[before.length];
        long[] all = LongStream.concat(LongStream.of(before), LongStream.of(given))
                .sorted()
                .toArray();
        Runnable call = () -> {
            System.arraycopy(before, 0, sorted, 0, before.length);
            System.arraycopy(given, 0, values, 0, given.length);
            kernels.insert(sorted, length, values, values.length);
        };
        Runnable check = () -> {
            assertThat(sorted).isEqualTo(Arrays.copyOf(all, sorted.length));
            assertThat(values).containsExactlyInAnyOrder(Arrays.copyOfRange(all, sorted.length, all.length));
        };
        return new Trial(call, check, List.of(sorted));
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

    Trial countBelow(Inputs in) {
        int to = Codes.GROUP + in.paddedTo(Codes.GROUP);
        float[] values = in.floats(to);
        long expected = IntStream.range(Codes.GROUP, to)
                .filter(i -> values[i] < values[to - 1])
                .count();
        int[] count = new int[1];
        return new Trial(
                () -> count[0] = kernels.countBelow(values, Codes.GROUP, to, values[to - 1]),
                () -> assertThat(count[0]).isEqualTo(expected),
                List.of(count));
    }
}
