package io.github.nsg4j.cli.output;

import java.io.Closeable;
import java.io.IOException;

/** Writes answers in one format. Closing without {@link #finish} abandons them; the stream stays open either way. */
public interface ResultWriter extends Closeable {
    void write(Answer answer) throws IOException;

    void finish() throws IOException;

    @Override
    default void close() throws IOException {}
}
