package io.github.nsg4j.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** {@link Blobs} being gathered. Nothing is stored until some row has bytes. */
public final class BlobSpool implements Closeable {
    private final Spool ends;
    private final Spool bytes;
    private long rows;

    public BlobSpool(Path folder) {
        ends = new Spool(folder);
        bytes = new Spool(folder);
    }

    public void add(byte[] blob) throws IOException {
        if (blob.length > 0 || bytes.size() > 0) {
            while (ends.size() < rows * Long.BYTES) {
                ends.appendLong(0);
            }
            bytes.append(blob);
            ends.appendLong(bytes.size());
        }
        rows++;
    }

    public Spool bytes() {
        return bytes;
    }

    public long size() {
        return ends.size() + bytes.size();
    }

    public Blobs view(Buffers buffers) throws IOException {
        return new Blobs(buffers.view(ends), buffers.view(bytes));
    }

    @Override
    public void close() throws IOException {
        try (ends) {
            bytes.close();
        }
    }
}
