package io.github.nsg4j.index.segment;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.ClosedByInterruptException;

/** An interrupt reaches callers as one kind of exception, wherever it struck, and the thread stays interrupted. */
public final class Interrupts {
    private Interrupts() {}

    public static void check() throws InterruptedIOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("interrupted");
        }
    }

    public static IOException translate(IOException failure) {
        return failure instanceof ClosedByInterruptException ? interrupted(failure) : failure;
    }

    public static InterruptedIOException interrupted(Exception cause) {
        Thread.currentThread().interrupt();
        InterruptedIOException failure = new InterruptedIOException("interrupted");
        failure.initCause(cause);
        return failure;
    }
}
