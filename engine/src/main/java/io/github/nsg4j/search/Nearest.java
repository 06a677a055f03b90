package io.github.nsg4j.search;

/** The least few of the {@link Scored} values offered. */
final class Nearest {
    // Complements turn the min-heap into a max-heap.
    private final LongHeap complements = new LongHeap();
    private int capacity;
    private float limit;

    void reset(int wanted) {
        complements.clear();
        capacity = wanted;
        limit = Float.POSITIVE_INFINITY;
    }

    int size() {
        return complements.size();
    }

    boolean full() {
        return complements.size() == capacity;
    }

    /** The greatest distance held once full, and infinity until then. */
    float limit() {
        return limit;
    }

    /** Returns whether the value was kept. */
    boolean offer(long scored) {
        if (!full()) {
            complements.add(~scored);
        } else if (~scored > complements.least()) {
            complements.replaceLeast(~scored);
        } else {
            return false;
        }
        if (full()) {
            limit = Scored.distance(greatest());
        }
        return true;
    }

    /** Keeps only the least few. */
    void shrinkTo(int wanted) {
        capacity = Math.min(capacity, wanted);
        while (size() > capacity) {
            complements.removeLeast();
        }
        if (full()) {
            limit = Scored.distance(greatest());
        }
    }

    /** The values held, in no particular order. */
    long get(int i) {
        return ~complements.get(i);
    }

    long greatest() {
        return ~complements.least();
    }

    long removeGreatest() {
        return ~complements.removeLeast();
    }
}
