package io.github.nsg4j.cli.process;

import java.io.InterruptedIOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * While one is open, Ctrl-C or SIGTERM interrupts the thread that opened it, and the JVM stays up until that thread has
 * cleaned up and closed it.
 */
public final class Cancellation implements AutoCloseable {
    /** A thread stuck in a read that ignores interrupts must not keep the process alive for ever. */
    private static final int PATIENCE_SECONDS = 30;

    private static volatile boolean requested;

    private final CountDownLatch cleanedUp = new CountDownLatch(1);
    private final Thread hook;

    public Cancellation() {
        Thread worker = Thread.currentThread();
        hook = new Thread(() -> cancel(worker), "nsg-cancel");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    public static boolean requested() {
        return requested;
    }

    /** Lets a loop that makes no interruptible call stop. */
    public static void check() throws InterruptedIOException {
        if (requested || Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("interrupted");
        }
    }

    private void cancel(Thread worker) {
        requested = true;
        worker.interrupt();
        try {
            if (!cleanedUp.await(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                System.err.println("nsg: stopped before it could clean up");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        cleanedUp.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            requested = true;
        }
    }
}
