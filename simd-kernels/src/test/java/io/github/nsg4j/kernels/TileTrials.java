package io.github.nsg4j.kernels;

import static io.github.nsg4j.kernels.Inputs.assertSum;
import static io.github.nsg4j.kernels.Inputs.square;
import static io.github.nsg4j.kernels.Tiles.INDEX_MASK;
import static io.github.nsg4j.kernels.Tiles.STRIP;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** A trial of each tile kernel. */
record TileTrials(Tiles kernels) {
    private static final int NO_KEY = Integer.MAX_VALUE;

    Trial recentre(Inputs in) {
        int width = in.paddedTo(16);
        float[] centre = in.floats(width);
        float[] given = in.floats(3 * width);
        float[] expected = given.clone();
        for (int d = 0; d < width; d++) {
            expected[width + d] -= centre[d];
        }
        float[] rows = new float[given.length];
        float[] squares = new float[1];
        Runnable call = () -> {
            System.arraycopy(given, 0, rows, 0, given.length);
            squares[0] = kernels.recentre(rows, width, centre);
        };
        Runnable check = () -> {
            assertThat(rows).isEqualTo(expected);
            assertSum(squares[0], width, d -> square(expected[width + d]));
        };
        return new Trial(call, check, List.of(rows, squares));
    }

    Trial multiply(Inputs in) {
        int width = in.size;
        int count = 4 * (1 + in.size % 2);
        int stride = 3 * STRIP;
        float[] rows = in.floats(count * width);
        float[] rowBias = in.floats(count);
        float[] panel = in.floats(2 * STRIP * width);
        float[] columnBias = in.floats(2 * STRIP);
        float[] before = in.floats(count * stride);
        float[] out = before.clone();
        Runnable check = () -> IntStream.range(0, out.length).forEach(cell -> {
            int row = cell / stride;
            int column = cell % stride;
            if (column / STRIP != 1) {
                assertThat(out[cell]).as("outside the strip").isEqualTo(before[cell]);
                return;
            }
            assertSum(
                    out[cell],
                    width + 1,
                    d -> d == width
                            ? (double) rowBias[row] + columnBias[column]
                            : (double) rows[row * width + d] * panel[STRIP * (width + d) + column % STRIP]);
        });
        return new Trial(
                () -> kernels.multiply(rows, rowBias, count, width, panel, columnBias, STRIP, out, stride),
                check,
                List.of(out));
    }

    Trial leastOfRow(Inputs in) {
        int columns = columns(in);
        int k = in.size % 16 == 0 ? 40 : 1 + in.size % 5;
        float[] distances = distances(in, STRIP + columns);
        int[] best = new int[1 + 3 * k];
        Runnable check = () -> assertThat(
                        IntStream.range(0, k).map(rank -> best[1 + 3 * rank]).toArray())
                .isEqualTo(leastKeys(columns, k, column -> distances[STRIP + column]));
        return new Trial(() -> kernels.leastOfRow(distances, STRIP, columns, k, best, 1, 3), check, List.of(best));
    }

    Trial mergeIntoColumns(Inputs in) {
        int columns = columns(in);
        int rows = 1 + in.size % 9;
        int k = 1 + in.size % 5;
        int stride = columns + STRIP;
        float[] distances = distances(in, rows * columns);
        int[] best = new int[k * stride];
        Runnable call = () -> {
            Arrays.fill(best, NO_KEY);
            for (int row = rows - 1; row >= 0; row--) {
                kernels.mergeIntoColumns(distances, row * columns, columns, row, k, best, stride);
            }
        };
        Runnable check = () -> IntStream.range(0, stride)
                .forEach(column -> assertThat(IntStream.range(0, k)
                                .map(rank -> best[rank * stride + column])
                                .toArray())
                        .isEqualTo(
                                leastKeys(column < columns ? rows : 0, k, row -> distances[row * columns + column])));
        return new Trial(call, check, List.of(best));
    }

    private static int columns(Inputs in) {
        return Math.min(in.paddedTo(STRIP), INDEX_MASK + 1);
    }

    /** With ties, the infinities that pad a strip, and the negatives that rounding leaves. */
    private static float[] distances(Inputs in, int count) {
        float[] odd = {1, 0.5f, Float.POSITIVE_INFINITY, -1e-3f, -0f};
        float[] distances = new float[count];
        for (int i = 0; i < count; i++) {
            int choice = in.random.nextInt(60);
            distances[i] = choice < odd.length ? odd[choice] : in.random.nextFloat(10);
        }
        return distances;
    }

    private static int[] leastKeys(int count, int k, IntToDoubleFunction distance) {
        IntStream keys = IntStream.range(0, count)
                .map(i -> (Float.floatToRawIntBits((float) Math.max(0, distance.applyAsDouble(i))) & ~INDEX_MASK) | i);
        return IntStream.concat(keys, IntStream.range(0, k).map(_ -> NO_KEY))
                .sorted()
                .limit(k)
                .toArray();
    }
}
