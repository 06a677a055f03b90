package io.github.nsg4j.index.read;

import io.github.nsg4j.index.segment.RefCounted;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A handle on the newest version of a value. Readers never wait, and never see a value that has been released. */
public final class ReferenceManager<T extends RefCounted> implements AutoCloseable {
    private final ReaderTable<T> pins;
    private final AtomicReference<@Nullable PublishedValue<T>> version;

    /** Takes over the caller's ownership of the value. */
    public ReferenceManager(T value) {
        this(value, new ReaderTable<>(ReaderTable.DEFAULT_SIZE));
    }

    ReferenceManager(T value, ReaderTable<T> pins) {
        this(pins, new PublishedValue<>(value, pins));
    }

    private ReferenceManager(ReaderTable<T> pins, PublishedValue<T> first) {
        this.pins = pins;
        this.version = new AtomicReference<>(first);
    }

    /** Keeps the present value alive until the slot is closed. */
    public ReaderSlot<T> pin() {
        while (true) {
            PublishedValue<T> seen = present();
            ReaderSlot<T> pin = pins.claim(seen);
            if (pin == null) {
                pin = new ReaderSlot<>(false);
                pin.claim(own());
                return pin;
            }
            // Still current after the claim, so whoever retires it will see the claim.
            if (version.get() == seen) {
                return pin;
            }
            pin.close();
        }
    }

    /** A second handle, which stays on the present value when this one moves on. */
    public ReferenceManager<T> fork() {
        return new ReferenceManager<>(pins, own());
    }

    /** A handle on another value that shares this one's slots. It takes over the caller's ownership. */
    public ReferenceManager<T> sibling(T value) {
        return new ReferenceManager<>(value, pins);
    }

    /** Moves to a new value, taking over the caller's ownership of it. */
    public void set(T value) {
        PublishedValue<T> next = new PublishedValue<>(value, pins);
        for (PublishedValue<T> old = version.get(); old != null; old = version.get()) {
            if (version.compareAndSet(old, next)) {
                old.release();
                return;
            }
        }
        next.release();
        throw RefCounted.closed();
    }

    @Override
    public void close() {
        PublishedValue<T> last = version.getAndSet(null);
        if (last != null) {
            last.release();
        }
    }

    private PublishedValue<T> own() {
        PublishedValue<T> seen = present();
        while (!seen.tryRetain()) {
            seen = present();
        }
        return seen;
    }

    private PublishedValue<T> present() {
        PublishedValue<T> seen = version.get();
        if (seen == null) {
            throw RefCounted.closed();
        }
        return seen;
    }
}
