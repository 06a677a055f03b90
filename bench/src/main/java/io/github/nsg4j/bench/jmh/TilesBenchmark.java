package io.github.nsg4j.bench.jmh;

import io.github.nsg4j.kernels.Kernels;
import io.github.nsg4j.kernels.Tiles;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Each method of {@link Tiles}, on a block of 64 rows against 512 columns. */
@State(Scope.Thread)
public class TilesBenchmark extends KernelParameters {
    private static final int ROWS = 64;
    private static final int COLUMNS = 512;
    private static final int STRIDE = COLUMNS + Tiles.STRIP;
    private static final int KEPT = 4;

    private final float[] distances = new float[ROWS * STRIDE];
    private final int[] best = new int[KEPT * STRIDE];
    private int width;
    private float[] rows;
    private float[] origin;
    private float[] panel;
    private float[] bias;

    @Setup
    public void fill() {
        width = width();
        rows = floats(ROWS * width);
        origin = new float[width];
        panel = floats(COLUMNS * width);
        bias = new float[STRIDE];
        // Keeps the distances positive.
        Arrays.fill(bias, width);
        multiply();
    }

    /** One row. */
    @Benchmark
    public float recentre() {
        return Kernels.TILES.recentre(rows, 0, origin);
    }

    /** An operation is one pair of a row and a column. */
    @Benchmark
    @OperationsPerInvocation(ROWS * COLUMNS)
    public float[] multiply() {
        for (int column = 0; column < COLUMNS; column += Tiles.STRIP) {
            Kernels.TILES.multiply(rows, bias, ROWS, width, panel, bias, column, distances, STRIDE);
        }
        return distances;
    }

    /** An operation is one row. */
    @Benchmark
    @OperationsPerInvocation(ROWS)
    public int[] leastOfRow() {
        for (int row = 0; row < ROWS; row++) {
            Kernels.TILES.leastOfRow(distances, row * STRIDE, COLUMNS, KEPT, best, row, STRIDE);
        }
        return best;
    }

    /** An operation is one row. */
    @Benchmark
    @OperationsPerInvocation(ROWS)
    public int[] mergeIntoColumns() {
        Arrays.fill(best, Integer.MAX_VALUE);
        for (int row = 0; row < ROWS; row++) {
            Kernels.TILES.mergeIntoColumns(distances, row * STRIDE, COLUMNS, row, KEPT, best, STRIDE);
        }
        return best;
    }
}
