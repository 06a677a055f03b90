package io.github.nsg4j.live;

import java.util.concurrent.atomic.AtomicInteger;

/** Something shared, which is disposed of when its last owner lets go. Its maker is the first owner. */
public abstract class Counted {
    private final AtomicInteger owners = new AtomicInteger(1);

    Counted() {}

    /** Called once, by the last owner to leave. */
    abstract void dispose();

    /** Adds an owner, unless the last one has already left. */
    final boolean tryRetain() {
        for (int count = owners.get(); count > 0; count = owners.get()) {
            if (owners.compareAndSet(count, count + 1)) {
                return true;
            }
        }
        return false;
    }

    final void retain() {
        if (!tryRetain()) {
            throw Current.closed();
        }
    }

    final void release() {
        if (owners.decrementAndGet() == 0) {
            dispose();
        }
    }

    final boolean isAlive() {
        return owners.get() > 0;
    }
}
