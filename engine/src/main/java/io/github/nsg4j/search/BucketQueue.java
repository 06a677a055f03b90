package io.github.nsg4j.search;

import java.util.Arrays;

/**
 * Nodes by estimated distance, least first to within one part in 128. Estimates are far noisier than that, and in
 * return every operation takes constant time at any size. A bucket is a linked list, named by a float's top 16 bits.
 */
final class BucketQueue {
    static final int EMPTY = -1;
    private static final int BUCKETS = 1 << 16;

    /** Past this, the farther half goes. Only walks as long as a scan get here, and never reach those nodes. */
    private static final int MOST_ENTRIES = 1 << 20;

    private final int[] heads = new int[BUCKETS];
    private final long[] occupied = new long[BUCKETS / Long.SIZE];
    /** Each entry is a node, then the next entry of its bucket. */
    private int[] entries = new int[1024];

    private int used;
    private int lowestWord = occupied.length;
    private int highestWord = -1;

    static int bucket(float distance) {
        return (Scored.ordered(Float.floatToRawIntBits(distance)) >> 16) + BUCKETS / 2;
    }

    void clear() {
        for (int word = lowestWord; word <= highestWord; word++) {
            occupied[word] = 0;
        }
        lowestWord = occupied.length;
        highestWord = -1;
        used = 0;
    }

    /** Adds the nodes whose positions have a bit in the mask. */
    void addAll(int mask, float[] distances, int[] nodes) {
        if (used + 2 * Integer.SIZE > entries.length) {
            makeRoom();
        }
        int[] list = entries;
        int entry = used;
        int lowest = lowestWord;
        int highest = highestWord;
        for (int left = mask; left != 0; left &= left - 1) {
            int position = Integer.numberOfTrailingZeros(left);
            int bucket = bucket(distances[position]);
            int word = bucket >> 6;
            long bits = occupied[word];
            list[entry] = nodes[position];
            // The head of a bucket that is not marked is stale: this turns it into EMPTY.
            list[entry + 1] = heads[bucket] | ((int) (bits >>> bucket & 1) - 1);
            heads[bucket] = entry;
            entry += 2;
            occupied[word] = bits | 1L << bucket;
            lowest = Math.min(lowest, word);
            highest = Math.max(highest, word);
        }
        used = entry;
        lowestWord = lowest;
        highestWord = highest;
    }

    private void makeRoom() {
        if (entries.length < 2 * MOST_ENTRIES) {
            entries = Arrays.copyOf(entries, 2 * entries.length);
            return;
        }
        int[] kept = new int[entries.length];
        used = 0;
        for (int word = lowestWord; word <= highestWord; word++) {
            for (long bits = occupied[word]; bits != 0; bits &= bits - 1) {
                int bucket = word << 6 | Long.numberOfTrailingZeros(bits);
                int head = EMPTY;
                for (int entry = heads[bucket]; entry != EMPTY && used < MOST_ENTRIES; entry = entries[entry + 1]) {
                    kept[used] = entries[entry];
                    kept[used + 1] = head;
                    head = used;
                    used += 2;
                }
                heads[bucket] = head;
                occupied[word] &= head == EMPTY ? ~(1L << bucket) : -1L;
            }
        }
        entries = kept;
    }

    /** Takes a node from the lowest bucket, or returns EMPTY when that lies past the given one. */
    int poll(int lastBucket) {
        for (int word = lowestWord; word <= highestWord; lowestWord = ++word) {
            long bits = occupied[word];
            if (bits != 0) {
                int bucket = word << 6 | Long.numberOfTrailingZeros(bits);
                if (bucket > lastBucket) {
                    break;
                }
                int entry = heads[bucket];
                int next = entries[entry + 1];
                heads[bucket] = next;
                occupied[word] = bits & (bits - (next >>> 31));
                return entries[entry];
            }
        }
        return EMPTY;
    }
}
