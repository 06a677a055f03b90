package io.github.nsg4j;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file of an index is missing, truncated or damaged. The message names it. */
public final class CorruptIndexException extends UncheckedIOException {
    /** The damaged file. */
    private final String file;

    /** Says what is wrong with a file, and which failure, if any, showed it. */
    public CorruptIndexException(Path file, String reason, @Nullable Throwable cause) {
        super(file + " is corrupt: " + reason, new IOException(reason, cause));
        this.file = file.toString();
    }

    /** The path of the damaged file. */
    public String file() {
        return file;
    }
}
