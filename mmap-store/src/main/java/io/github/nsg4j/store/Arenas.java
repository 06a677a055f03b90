package io.github.nsg4j.store;

import java.lang.foreign.Arena;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Closing a shared arena waits for every running thread, which on a busy machine takes longer than a small commit. */
final class Arenas {
    /** Past this many, callers close their own, so that little memory is ever waiting to be freed. */
    private static final int MOST_WAITING = 8;

    private static final Executor CLOSER = new ThreadPoolExecutor(
            0,
            1,
            1,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MOST_WAITING),
            Thread.ofPlatform().name("nsg4j-free").daemon().factory(),
            new ThreadPoolExecutor.CallerRunsPolicy());

    private Arenas() {}

    /** For an arena of a few megabytes that maps no file. */
    static void closeSoon(Arena arena) {
        CLOSER.execute(arena::close);
    }
}
