package io.github.nsg4j.index.read;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * A number that one thread at a time sets, to say that it is using something. A number, since storing a reference
 * would write to the collector's card table, which threads share.
 */
public final class Claim {
    /** The number sits in the middle of an otherwise unused array, so that no other thread writes near it. */
    private static final int MIDDLE = 16;

    private static final long FREE = 0;

    private final AtomicLongArray padded = new AtomicLongArray(2 * MIDDLE);

    /** Sets a number other than 0, unless one is set. */
    public boolean take(long number) {
        return padded.get(MIDDLE) == FREE && padded.compareAndSet(MIDDLE, FREE, number);
    }

    boolean is(long number) {
        return padded.get(MIDDLE) == number;
    }

    public void free() {
        padded.set(MIDDLE, FREE);
    }
}
