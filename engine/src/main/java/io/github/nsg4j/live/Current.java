package io.github.nsg4j.live;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A handle on the newest version of a value. Readers never wait, and never see a value that has been released. */
public final class Current<T extends Counted> implements AutoCloseable {
    private final Pins<T> pins;
    private final AtomicReference<@Nullable Version<T>> version;

    /** Takes over the caller's ownership of the value. */
    public Current(T value) {
        this(value, new Pins<>(Pins.DEFAULT_SIZE));
    }

    Current(T value, Pins<T> pins) {
        this(pins, new Version<>(value, pins));
    }

    private Current(Pins<T> pins, Version<T> first) {
        this.pins = pins;
        this.version = new AtomicReference<>(first);
    }

    /** Keeps the present value alive until the pin is closed. */
    public Pin<T> pin() {
        while (true) {
            Version<T> seen = present();
            Pin<T> pin = pins.claim(seen);
            if (pin == null) {
                pin = new Pin<>(false);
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
    public Current<T> fork() {
        return new Current<>(pins, own());
    }

    /** A handle on another value that shares this one's scratch. It takes over the caller's ownership. */
    public Current<T> sibling(T value) {
        return new Current<>(value, pins);
    }

    /** Moves to a new value, taking over the caller's ownership of it. */
    public void set(T value) {
        Version<T> next = new Version<>(value, pins);
        for (Version<T> old = version.get(); old != null; old = version.get()) {
            if (version.compareAndSet(old, next)) {
                old.release();
                return;
            }
        }
        next.release();
        throw closed();
    }

    @Override
    public void close() {
        Version<T> last = version.getAndSet(null);
        if (last != null) {
            last.release();
        }
    }

    static IllegalStateException closed() {
        return new IllegalStateException("the index is closed");
    }

    private Version<T> own() {
        Version<T> seen = present();
        while (!seen.tryRetain()) {
            seen = present();
        }
        return seen;
    }

    private Version<T> present() {
        Version<T> seen = version.get();
        if (seen == null) {
            throw closed();
        }
        return seen;
    }
}
