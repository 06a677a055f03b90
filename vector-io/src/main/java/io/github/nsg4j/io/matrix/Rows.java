package io.github.nsg4j.io.matrix;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;

/** The bytes of a matrix, a row at a time. */
public interface Rows extends Closeable {
    /** Returns a buffer, in the file's byte order, positioned at the next row. The next call may overwrite it. */
    ByteBuffer next() throws IOException;

    @Override
    default void close() throws IOException {}
}
