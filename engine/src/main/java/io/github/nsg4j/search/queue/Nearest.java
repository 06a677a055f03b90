package io.github.nsg4j.search.queue;

/** The least few of the {@link Scored} values offered. */
public final class Nearest {
    // Complements turn the min-heap into a max-heap.
    private final LongHeap complements = new LongHeap();
    private int capacity;
    private float limit;

    public void reset(int wanted) {
        complements.clear();
        capacity = wanted;
        limit = Float.POSITIVE_INFINITY;
    }

    public int size() {
        return complements.size();
    }

    public boolean full() {
        return complements.size() == capacity;
    }

    /** The greatest distance held once full, and infinity until then. */
    public float limit() {
        return limit;
    }

    /** Returns whether the value was kept. */
    public boolean offer(long scored) {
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

    public long greatest() {
        return ~complements.least();
    }

    public long removeGreatest() {
        return ~complements.removeLeast();
    }
}
