package io.github.nsg4j.search;

import java.util.Arrays;

/**
 * How many expanded nodes have led to each node. Nodes share counters by their low bits: near nodes have near numbers,
 * and the table grows with the walk, so few do.
 */
final class Sightings {
    private static final int LEAST_COUNTERS = 1 << 13;
    private static final int COUNTERS_A_SIGHTING = 8;

    /** The chance that a node like one sighted so often is never sighted at all, up to a factor. */
    private static final float[] DOUBTS = new float[256];

    static {
        for (int count = 0; count < DOUBTS.length; count++) {
            DOUBTS[count] = (float) StrictMath.exp(-count / 2.0);
        }
    }

    private final int[] repeated = new int[8];
    private byte[] counters = new byte[LEAST_COUNTERS];
    private int mask = LEAST_COUNTERS - 1;
    private int[] log = new int[LEAST_COUNTERS / COUNTERS_A_SIGHTING];
    private int size;

    void reset() {
        if (size > 0) {
            Arrays.fill(counters, 0, mask + 1, (byte) 0);
        }
        mask = LEAST_COUNTERS - 1;
        size = 0;
    }

    void addAll(int[] nodes, int from, int count) {
        while (size + count > (mask + 1) / COUNTERS_A_SIGHTING) {
            doubleCounters();
        }
        System.arraycopy(nodes, from, log, size, count);
        count(size, size + count);
        size += count;
    }

    void clearDoubt(int node) {
        Arrays.fill(repeated, node);
        addAll(repeated, 0, repeated.length);
    }

    private void doubleCounters() {
        Arrays.fill(counters, 0, mask + 1, (byte) 0);
        mask = 2 * mask + 1;
        if (counters.length <= mask) {
            counters = new byte[mask + 1];
            log = Arrays.copyOf(log, counters.length / COUNTERS_A_SIGHTING);
        }
        count(0, size);
    }

    private void count(int from, int to) {
        for (int i = from; i != to; i++) {
            counters[log[i] & mask]++;
        }
    }

    int count(int node) {
        return counters[node & mask] & 255;
    }

    static float doubt(int count) {
        return DOUBTS[count];
    }
}
