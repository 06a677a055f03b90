package io.github.nsg4j.search.queue;

/** A distance and an index in one long, which orders by distance and then by index. */
public final class Scored {
    private Scored() {}

    public static long of(float distance, int index) {
        return (long) ordered(Float.floatToRawIntBits(distance)) << 32 | index;
    }

    public static float distance(long scored) {
        return Float.intBitsToFloat(ordered((int) (scored >> 32)));
    }

    public static int index(long scored) {
        return (int) scored;
    }

    public static long withIndex(long scored, int index) {
        return (scored & (-1L << 32)) | index;
    }

    /** Maps a float's bits to an int of the same order, negative values too, and back. */
    static int ordered(int bits) {
        return bits ^ (bits >> 31 >>> 1);
    }
}
