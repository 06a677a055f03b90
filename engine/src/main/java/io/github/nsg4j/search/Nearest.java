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

    long greatest() {
        return ~complements.least();
    }

    long removeGreatest() {
        return ~complements.removeLeast();
    }
}
