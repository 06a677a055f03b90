package io.github.nsg4j.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** A file does not hold what was written to it. */
public final class CorruptFileException extends UncheckedIOException {
    private final Path file;
    private final String reason;

    /** Says what is wrong with a file. */
    public CorruptFileException(Path file, String reason) {
        super(file + ": " + reason, new IOException(reason));
        this.file = file;
        this.reason = reason;
    }

    /** The damaged file. */
    public Path file() {
        return file;
    }

    /** What is wrong with it. */
    public String reason() {
        return reason;
    }
}
