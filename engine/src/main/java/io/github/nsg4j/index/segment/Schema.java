package io.github.nsg4j.index.segment;

import static io.github.nsg4j.kernels.Kernels.DISTANCES;

import io.github.nsg4j.Metric;
import io.github.nsg4j.graph.Space;
import java.util.function.Supplier;

/** The dimension and metric of an index, and so which vectors it takes. */
public record Schema(int dimension, Metric metric) {
    private static final int MAX_DIMENSION = 65_536;
    private static final int INFINITY_BITS = 0x7f800000;

    /** Refuses a dimension past the limits. */
    public Schema {
        if (dimension < 1 || dimension > MAX_DIMENSION) {
            throw new IllegalArgumentException("the dimension must be from 1 to 65,536, not " + dimension);
        }
    }

    /** Whether this vector can be stored or searched for. */
    public boolean accepts(float[] vector) {
        if (metric == Metric.HAMMING) {
            return vector.length == dimension && firstOtherThanBit(vector) == dimension;
        }
        // Nearly every vector passes this quick test, which NaN, infinity and zeros all fail.
        if (vector.length == dimension && Space.inRange(DISTANCES.sumOfSquares(vector, dimension))) {
            return true;
        }
        int largest = 0;
        for (float value : vector) {
            largest = Math.max(largest, Float.floatToRawIntBits(value) & Integer.MAX_VALUE);
        }
        return vector.length == dimension && largest < INFINITY_BITS && (largest != 0 || metric != Metric.COSINE);
    }

    /** Says why a vector, called by this name, is not accepted. */
    public IllegalArgumentException refusal(float[] vector, String name) {
        if (vector.length != dimension) {
            return new IllegalArgumentException(
                    name + " has " + vector.length + " dimensions, but the index has " + dimension);
        }
        if (metric == Metric.HAMMING) {
            int at = firstOtherThanBit(vector);
            return new IllegalArgumentException(name + " holds " + vector[at] + " at position " + at
                    + ", but the Hamming metric takes only zeros and ones, or bytes of packed bits");
        }
        for (int i = 0; i < vector.length; i++) {
            if (!Float.isFinite(vector[i])) {
                String hint = Float.isNaN(vector[i]) ? "" : " (32-bit floats end at about 3.4e38)";
                return new IllegalArgumentException(name + " holds " + vector[i] + " at position " + i + hint);
            }
        }
        return new IllegalArgumentException(name + " is a zero vector, which has no direction for the cosine metric");
    }

    /** The query itself, if it is accepted. */
    public float[] checked(float[] query) {
        if (!accepts(query)) {
            throw refusal(query, "the query");
        }
        return query;
    }

    /** Refuses the first query that is not accepted. */
    public void checkQueries(float[][] queries) {
        for (int i = 0; i < queries.length; i++) {
            checkQuery(queries, i);
        }
    }

    /** Refuses the i-th query unless it is accepted. */
    public void checkQuery(float[][] queries, int i) {
        if (!accepts(queries[i])) {
            throw refusal(queries[i], "query " + i);
        }
    }

    /** The values that bytes stand for: under Hamming their bits, highest first, and otherwise signed numbers. */
    public float[] valuesOf(byte[] bytes, Supplier<String> name) {
        if (metric != Metric.HAMMING) {
            float[] values = new float[bytes.length];
            for (int i = 0; i < bytes.length; i++) {
                values[i] = bytes[i];
            }
            return values;
        }
        int length = Math.ceilDiv(dimension, Byte.SIZE);
        if (bytes.length != length) {
            throw new IllegalArgumentException(name.get() + " has " + bytes.length + " bytes, but the index's "
                    + dimension + " bits take " + length);
        }
        if (Integer.numberOfTrailingZeros(bytes[length - 1]) < length * Byte.SIZE - dimension) {
            throw new IllegalArgumentException(name.get() + " has a bit set past the index's " + dimension
                    + "; each byte is read from its highest bit down");
        }
        float[] bits = new float[dimension];
        for (int i = 0; i < dimension; i++) {
            bits[i] = (bytes[i / Byte.SIZE] >> (Byte.SIZE - 1 - i % Byte.SIZE)) & 1;
        }
        return bits;
    }

    public long vectorBytes() {
        return (long) dimension * Float.BYTES;
    }

    /** The vector's length if there is none. Unlike a test for each of 0 and 1, the product's does not vary with the bits. */
    private static int firstOtherThanBit(float[] vector) {
        int at = 0;
        while (at < vector.length && vector[at] * (vector[at] - 1) == 0) {
            at++;
        }
        return at;
    }
}
