package io.github.nsg4j.io.matrix;

import java.io.IOException;

/** An array of a binary file, which may turn out to hold the vectors or their ids. */
public interface NamedArray {
    /** Names the file, and the array if the file has several. */
    String place();

    long[] sizes();

    /** Whether the elements are of a {@link NumberType}. */
    boolean isNumeric();

    /** Whether the elements are integers or strings. */
    boolean couldBeIds();

    /** Reads it as a matrix. */
    MatrixReader matrix() throws IOException;

    /** Reads it as a list of ids. */
    Labels labels() throws IOException;

    /** The number of ids that it would give; -1 unless it is a list, or a matrix of one column. */
    default long idCount() {
        long[] sizes = sizes();
        return couldBeIds() && (sizes.length == 1 || (sizes.length == 2 && sizes[1] == 1)) ? sizes[0] : -1;
    }
}
