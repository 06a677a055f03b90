package io.github.nsg4j.kernels;

/**
 * All pairs of distances between rows and columns, and the least of each row or column.
 *
 * <p>A panel holds columns in strips of {@link #STRIP}, a strip dimension by dimension. A key is a distance's bits
 * with a row or column number in the low {@link #INDEX_BITS}, so that the least key names the nearest.
 */
public interface Tiles {
    int STRIP = 32;
    int INDEX_BITS = 11;
    int INDEX_MASK = (1 << INDEX_BITS) - 1;

    /** Takes the centre, whose length is a multiple of 16, from one row, and returns the row's squared length. */
    float recentre(float[] rows, int from, float[] centre);

    /**
     * Sets {@code out[row * stride + column]} to the row's bias + the column's bias + their dot product, for one strip
     * of columns and a multiple of four rows.
     */
    void multiply(
            float[] rows,
            float[] rowBias,
            int count,
            int width,
            float[] panel,
            float[] columnBias,
            int column,
            float[] out,
            int stride);

    /** Writes the k least keys of one row of distances to {@code best[at + rank * stride]}. Columns come in strips. */
    void leastOfRow(float[] distances, int from, int columns, int k, int[] best, int at, int stride);

    /** Merges one row of distances, keyed by {@code row}, into each column's k least at {@code best[rank * stride + column]}. */
    void mergeIntoColumns(float[] distances, int from, int columns, int row, int k, int[] best, int stride);
}
