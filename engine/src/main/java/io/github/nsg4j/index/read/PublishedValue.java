package io.github.nsg4j.index.read;

import io.github.nsg4j.index.segment.RefCounted;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A value that readers pin. It is released exactly once, when it has neither owners nor pins.
 *
 * <p>The last owner sets {@code retired} and then looks for pins; a reader clears its pin and then looks at
 * {@code retired}. Both are volatile, so whichever comes last sees the other.
 */
final class PublishedValue<T extends RefCounted> extends RefCounted {
    private static final int GRACE_TURNS = 2000;

    /** Stands for this version in a pin, and is never 0. */
    final long serial;

    private final T value;
    private final ReaderTable<T> pins;
    private final AtomicBoolean released = new AtomicBoolean();
    private volatile boolean retired;

    /** Takes over the caller's ownership of the value. */
    PublishedValue(T value, ReaderTable<T> pins) {
        this.value = value;
        this.pins = pins;
        this.serial = pins.nextSerial();
    }

    T value() {
        return value;
    }

    void unpinned() {
        if (retired && !pins.anyHolds(this) && released.compareAndSet(false, true)) {
            value.release();
        }
    }

    @Override
    protected void dispose() {
        // Running searches get a moment to finish, so that this thread pays for the unmapping and not one of them.
        for (int turn = 0; turn < GRACE_TURNS && pins.anyHolds(this); turn++) {
            Thread.onSpinWait();
        }
        retired = true;
        unpinned();
    }
}
