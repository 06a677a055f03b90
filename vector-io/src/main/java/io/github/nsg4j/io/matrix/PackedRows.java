package io.github.nsg4j.io.matrix;

import io.github.nsg4j.io.file.BinaryFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Rows that lie one after another, read through one reused direct buffer. Closing them closes the file. */
public final class PackedRows implements Rows {
    /** Small enough to stay in the L2 cache between the kernel's copy and ours. */
    private static final int BUFFER_BYTES = 256 << 10;

    private final BinaryFile file;
    private final int rowBytes;
    private final long end;
    private final ByteBuffer buffer;
    private long position;
    private int nextRow;

    public PackedRows(BinaryFile file, long start, long rows, int rowBytes, ByteOrder order) {
        this.file = file;
        this.rowBytes = rowBytes;
        position = start;
        end = start + rows * rowBytes;
        buffer = ByteBuffer.allocateDirect(Math.clamp(rows, 1, Math.ceilDiv(BUFFER_BYTES, rowBytes)) * rowBytes)
                .order(order)
                .limit(0);
    }

    @Override
    public ByteBuffer next() throws IOException {
        if (nextRow == buffer.limit()) {
            file.fill(buffer.clear().limit((int) Math.min(buffer.capacity(), end - position)), position);
            position += buffer.limit();
            nextRow = 0;
        }
        buffer.position(nextRow);
        nextRow += rowBytes;
        return buffer;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
