package io.github.nsg4j.io.matrix;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A list of ids or labels that is stored apart from the vectors. */
public interface Labels extends Closeable {
    /** Returns the next one, or null at the end. */
    @Nullable
    String next() throws IOException;

    /** Says where in the file the one just read is, as {@code line 12} or {@code row 0}. */
    String position();
}
