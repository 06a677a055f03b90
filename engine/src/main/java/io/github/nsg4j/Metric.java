package io.github.nsg4j;

/** How distance is measured. Smaller is always nearer. */
public enum Metric {
    /** The Euclidean distance. */
    L2,
    /** One minus the cosine. Vectors need not have unit length, but must not be zero. */
    COSINE,
    /** The negated inner product. */
    DOT,
    /** The number of bits that differ. The dimension counts bits, and a vector of floats holds only zeros and ones. */
    HAMMING
}
