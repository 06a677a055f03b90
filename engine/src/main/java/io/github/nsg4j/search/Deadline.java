package io.github.nsg4j.search;

/** The moment, if any, at which searches stop and return their best so far. */
final class Deadline {
    private boolean set;
    private long nanoTime;
    private boolean reached;

    void set(long at) {
        set = true;
        nanoTime = at;
        reached = false;
    }

    void clear() {
        set = false;
        reached = false;
    }

    /** Looks at the clock, and returns whether the caller must stop. */
    boolean check() {
        if (set && !reached) {
            reached = System.nanoTime() - nanoTime >= 0;
        }
        return reached;
    }

    /** Whether a {@link #check} has stopped any work. */
    boolean reached() {
        return reached;
    }
}
