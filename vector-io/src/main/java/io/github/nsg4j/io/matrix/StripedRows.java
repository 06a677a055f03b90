package io.github.nsg4j.io.matrix;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Rows of a matrix stored in vertical stripes: a Fortran-order array (stripes one column wide) or HDF5 chunks. It holds
 * one band of rows from every stripe and stitches each row together.
 */
public final class StripedRows implements Rows {
    /** Loads one stripe's part of a band. */
    public interface Stripes {
        /** Copies {@code rows} rows of a stripe, each its full width, to {@code band} at {@code offset}. */
        void read(int stripe, long firstRow, int rows, byte[] band, int offset) throws IOException;
    }

    private final Stripes source;
    private final long rows;
    private final long blockRows;
    private final int bandRows;
    private final int stripes;
    private final int widthBytes;
    private final int stride;
    private final ByteBuffer band;
    private final ByteBuffer row;
    private long nextRow;
    private long bandStart;
    private long bandEnd;

    /** A band holds at most about {@code bandBytes}, and never crosses a multiple of {@code blockRows}. */
    public StripedRows(Stripes source, Shape shape, ByteOrder order, int stripeColumns, long blockRows, int bandBytes) {
        this.source = source;
        this.blockRows = blockRows;
        rows = shape.rows();
        stripes = Math.ceilDiv(shape.columns(), stripeColumns);
        widthBytes = stripeColumns * shape.type().bytes();
        bandRows = Math.clamp(Math.min(rows, blockRows), 1, Math.max(1, bandBytes / (stripes * widthBytes)));
        // An odd number of cache lines, or the stripes would all compete for the same cache sets.
        stride = (Math.ceilDiv(bandRows * widthBytes, 64) | 1) * 64;
        band = ByteBuffer.allocate(stripes * stride).order(order);
        row = ByteBuffer.allocate(stripes * widthBytes).order(order);
    }

    @Override
    public ByteBuffer next() throws IOException {
        if (nextRow == bandEnd) {
            loadBand();
        }
        int at = (int) (nextRow++ - bandStart) * widthBytes;
        if (stripes == 1) {
            return band.position(at);
        }
        switch (widthBytes) {
            case 1 -> {
                for (int s = 0; s < stripes; s++) {
                    row.put(s, band.get(at + s * stride));
                }
            }
            case 2 -> {
                for (int s = 0; s < stripes; s++) {
                    row.putShort(2 * s, band.getShort(at + s * stride));
                }
            }
            case 4 -> {
                for (int s = 0; s < stripes; s++) {
                    row.putInt(4 * s, band.getInt(at + s * stride));
                }
            }
            case 8 -> {
                for (int s = 0; s < stripes; s++) {
                    row.putLong(8 * s, band.getLong(at + s * stride));
                }
            }
            default -> {
                for (int s = 0; s < stripes; s++) {
                    System.arraycopy(band.array(), at + s * stride, row.array(), s * widthBytes, widthBytes);
                }
            }
        }
        return row;
    }

    private void loadBand() throws IOException {
        int count = (int) Math.min(bandRows, Math.min(rows - nextRow, blockRows - nextRow % blockRows));
        for (int stripe = 0; stripe < stripes; stripe++) {
            source.read(stripe, nextRow, count, band.array(), stripe * stride);
        }
        bandStart = nextRow;
        bandEnd = nextRow + count;
    }
}
