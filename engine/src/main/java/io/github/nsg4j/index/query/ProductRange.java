package io.github.nsg4j.index.query;

import io.github.nsg4j.graph.Space;

/**
 * Inner products that overflow a float, or round to zero in one, would tie. The query times a power of two ranks the
 * rows alike, and brings the products back into range.
 */
final class ProductRange {
    /** No finite row overflows with a query whose length has this exponent. */
    private static final int SAFE_EXPONENT = -10;

    /** A zero product with a query longer than this exponent comes from a right angle, not from rounding. */
    private static final int TINY_EXPONENT = -20;

    private ProductRange() {}

    /** The power of two to search again with, or 0 if these distances rank their rows. */
    static int shift(float[] query, float[] distances, int count) {
        boolean overflowed = false;
        boolean vanished = false;
        for (int i = 0; i < count; i++) {
            overflowed |= Float.isInfinite(distances[i]);
            vanished |= Math.abs(distances[i]) < Float.MIN_NORMAL;
        }
        double length = overflowed || vanished ? Space.length(query, query.length) : 0;
        int exponent = Math.getExponent(length);
        if (overflowed) {
            return SAFE_EXPONENT - exponent;
        }
        return length > 0 && exponent < TINY_EXPONENT ? -exponent : 0;
    }

    static float[] scaled(float[] query, int shift) {
        float[] scaled = new float[query.length];
        for (int d = 0; d < query.length; d++) {
            scaled[d] = Math.scalb(query[d], shift);
        }
        return scaled;
    }
}
