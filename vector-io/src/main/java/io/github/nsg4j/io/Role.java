package io.github.nsg4j.io;

/** What a file's vectors are for, which decides the data set taken from an ann-benchmarks HDF5 file. */
public enum Role {
    /** Rows to index: the data set {@code train}. */
    BASE,
    /** Queries: the data set {@code test}. */
    QUERIES
}
