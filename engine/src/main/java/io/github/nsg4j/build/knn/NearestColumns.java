package io.github.nsg4j.build.knn;

import static io.github.nsg4j.kernels.Kernels.TILES;
import static io.github.nsg4j.kernels.Tiles.STRIP;

import io.github.nsg4j.build.input.Rows;
import io.github.nsg4j.graph.Ints;
import io.github.nsg4j.kernels.Tiles;
import io.github.nsg4j.search.queue.Prefetcher;
import java.util.Arrays;

/**
 * Finds each point's nearest among a few hundred, the columns, by dense tiles. Results are the keys of {@link Tiles},
 * at {@code rank * stride() + row}. For one thread.
 */
public final class NearestColumns {
    /** Rows multiplied at a time. */
    public static final int BLOCK = 64;

    private static final int MOST_PANEL_FLOATS = 2 << 20;

    private final Rows points;
    private final int width;
    private final int stride;
    private final float[] centre;
    private final float[] point;
    private final float[] block;
    private final float[] blockSquares = new float[BLOCK];
    private final float[] columnSquares;
    private final float[] distances;
    private final long[] wanted = new long[BLOCK];
    private final Prefetcher prefetcher = new Prefetcher();
    private float[] panel = new float[0];
    private int[] best = new int[0];
    private int columns;

    public NearestColumns(Rows points) {
        this.points = points;
        width = points.width();
        // The extra strip keeps rows from sharing cache sets.
        stride = mostColumns(width) + STRIP;
        centre = new float[width];
        point = new float[width];
        block = new float[BLOCK * width];
        columnSquares = new float[stride];
        distances = new float[BLOCK * stride];
    }

    public static int mostColumns(int width) {
        return Math.clamp(MOST_PANEL_FLOATS / width, BLOCK, 1024) & -BLOCK;
    }

    public int stride() {
        return stride;
    }

    /** For each of up to {@link #BLOCK} rows from a position, the k nearest columns. */
    public int[] nearestTo(Ints rows, int from, int count, int k) {
        reserve(k);
        gather(rows, from, count);
        multiply(count, columns);
        for (int row = 0; row < count; row++) {
            TILES.leastOfRow(distances, row * stride, padded(columns), k, best, row, stride);
        }
        return best;
    }

    /** For each member, the k nearest members, itself among them. Each pair is multiplied once. */
    int[] nearestWithin(Ints members, int k) {
        reserve(k);
        begin(members);
        for (int from = 0; from < columns; from += BLOCK) {
            int count = Math.min(BLOCK, columns - from);
            gather(members, from, count);
            pack(from, count);
            multiply(count, from + count);
            for (int row = 0; row < count; row++) {
                TILES.leastOfRow(distances, row * stride, padded(from + count), k, best, from + row, stride);
                TILES.mergeIntoColumns(distances, row * stride, from, from + row, k, best, stride);
            }
        }
        return best;
    }

    public void setColumns(Ints members) {
        begin(members);
        for (int from = 0; from < columns; from += BLOCK) {
            int count = Math.min(BLOCK, columns - from);
            gather(members, from, count);
            pack(from, count);
        }
    }

    private void begin(Ints members) {
        columns = (int) members.size();
        if (panel.length < padded(columns) * width) {
            panel = new float[Math.min(2 * padded(columns), stride) * width];
        }
        Arrays.fill(columnSquares, columns, padded(columns), Float.MAX_VALUE / 2);
        // |a|² + |b|² - 2ab cancels badly far from the origin. A median of three moves it, whatever one outlier does.
        points.read(members.get(0), centre, 0);
        points.read(members.get(columns / 2), point, 0);
        points.read(members.get(columns - 1), block, 0);
        for (int d = 0; d < width; d++) {
            centre[d] = Math.max(Math.min(centre[d], point[d]), Math.min(Math.max(centre[d], point[d]), block[d]));
        }
    }

    private void reserve(int k) {
        if (best.length < k * stride) {
            best = new int[k * stride];
        }
    }

    private void gather(Ints rows, int from, int count) {
        for (int row = 0; row < count; row++) {
            wanted[row] = rows.get(from + row);
        }
        points.fetch(wanted, 0, count, prefetcher);
        for (int row = 0; row < count; row++) {
            points.read((int) wanted[row], block, row * width);
        }
        for (int row = 0; row < count; row++) {
            blockSquares[row] = TILES.recentre(block, row * width, centre);
        }
    }

    /** Transposes the block into the panel, times -2. Columns that only fill a strip are zero. */
    private void pack(int from, int count) {
        Arrays.fill(block, count * width, padded(count) * width, 0);
        for (int row = 0; row < count; row += STRIP) {
            transpose(block, row * width, width, panel, (from + row) * width);
        }
        System.arraycopy(blockSquares, 0, columnSquares, from, count);
    }

    private static void transpose(float[] rows, int from, int width, float[] strip, int to) {
        for (int row = 0; row < STRIP; row += 4) {
            int source = from + row * width;
            for (int d = 0; d < width; d++) {
                int target = to + row + d * STRIP;
                strip[target] = -2 * rows[source + d];
                strip[target + 1] = -2 * rows[source + width + d];
                strip[target + 2] = -2 * rows[source + 2 * width + d];
                strip[target + 3] = -2 * rows[source + 3 * width + d];
            }
        }
    }

    private void multiply(int count, int upTo) {
        for (int column = 0; column < upTo; column += STRIP) {
            TILES.multiply(
                    block,
                    blockSquares,
                    Math.ceilDiv(count, 4) * 4,
                    width,
                    panel,
                    columnSquares,
                    column,
                    distances,
                    stride);
        }
    }

    private static int padded(int count) {
        return Math.ceilDiv(count, STRIP) * STRIP;
    }
}
