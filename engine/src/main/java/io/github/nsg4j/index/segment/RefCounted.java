package io.github.nsg4j.index.segment;

import java.util.concurrent.atomic.AtomicInteger;

/** Something shared, which is disposed of when its last owner lets go. Its maker is the first owner. */
public abstract class RefCounted {
    private final AtomicInteger owners = new AtomicInteger(1);

    protected RefCounted() {}

    /** What using an index after its last owner has left throws. */
    public static IllegalStateException closed() {
        return new IllegalStateException("the index is closed");
    }

    /** Called once, by the last owner to leave. */
    protected abstract void dispose();

    /** Adds an owner, unless the last one has already left. */
    public final boolean tryRetain() {
        for (int count = owners.get(); count > 0; count = owners.get()) {
            if (owners.compareAndSet(count, count + 1)) {
                return true;
            }
        }
        return false;
    }

    public final void retain() {
        if (!tryRetain()) {
            throw closed();
        }
    }

    public final void release() {
        if (owners.decrementAndGet() == 0) {
            dispose();
        }
    }

    public final boolean isAlive() {
        return owners.get() > 0;
    }
}
