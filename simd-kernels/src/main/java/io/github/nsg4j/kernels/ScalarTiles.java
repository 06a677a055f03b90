package io.github.nsg4j.kernels;

import java.util.Arrays;

/** Tiles in plain loops. */
final class ScalarTiles implements Tiles {
    @Override
    public float recentre(float[] rows, int from, float[] centre) {
        for (int d = 0; d < centre.length; d++) {
            rows[from + d] -= centre[d];
        }
        return ScalarDistances.squaresBetween(rows, from, from + centre.length);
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
        for (int row = 0; row < count; row++) {
            int at = row * stride + column;
            Arrays.fill(out, at, at + STRIP, rowBias[row]);
            for (int lane = 0; lane < STRIP; lane++) {
                out[at + lane] += columnBias[column + lane];
            }
            for (int d = 0; d < width; d++) {
                float value = rows[row * width + d];
                int from = column * width + d * STRIP;
                for (int lane = 0; lane < STRIP; lane++) {
                    out[at + lane] += value * panel[from + lane];
                }
            }
        }
    }

    @Override
    public void leastOfRow(float[] distances, int from, int columns, int k, int[] best, int at, int stride) {
        for (int rank = 0; rank < k; rank++) {
            best[at + rank * stride] = Integer.MAX_VALUE;
        }
        for (int column = 0; column < columns; column++) {
            insert(distances[from + column], column, k, best, at, stride);
        }
    }

    @Override
    public void mergeIntoColumns(float[] distances, int from, int columns, int row, int k, int[] best, int stride) {
        for (int column = 0; column < columns; column++) {
            insert(distances[from + column], row, k, best, column, stride);
        }
    }

    private static void insert(float distance, int index, int k, int[] best, int at, int stride) {
        int key = (Math.max(Float.floatToRawIntBits(distance), 0) & ~INDEX_MASK) | index;
        for (int slot = at; slot < at + k * stride; slot += stride) {
            int held = best[slot];
            best[slot] = Math.min(held, key);
            key = Math.max(held, key);
        }
    }
}
