package io.github.nsg4j.index.merge;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.index.commit.Commit;
import io.github.nsg4j.index.commit.CommitPublisher;
import io.github.nsg4j.index.commit.SegmentView;
import io.github.nsg4j.index.flush.SegmentBudget;
import io.github.nsg4j.index.segment.Interrupts;
import io.github.nsg4j.index.segment.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs merges in the background, at most three at once. Each is at most an eighth the size of those already running, so
 * tiny segments do not pile up behind a long rebuild, and together they stay inside the memory budget.
 */
public final class MergeScheduler {
    private static final int MOST_RUNNING = 3;
    private static final int SIZE_STEP = 8;
    private static final int LONGEST_BACK_OFF = 1024;

    private final CommitPublisher publisher;
    private final BuildOptions options;
    private final SegmentBudget budget;
    private final Map<Merge, Thread> running = new HashMap<>();
    private boolean held;
    private boolean cancelling;
    private @Nullable Throwable failure;
    private int backOff = 1;
    private int commitsToSkip;

    public MergeScheduler(CommitPublisher publisher, Schema schema, BuildOptions options) {
        this.publisher = publisher;
        this.options = options.withProgress((step, done, total) -> {});
        this.budget = new SegmentBudget(schema, options, options.memory() / 4 * 3);
    }

    /** Lets merges start again after a commit. After a failed merge, ever more commits pass before the next try. */
    public synchronized void resume() {
        held = false;
        commitsToSkip = Math.max(0, commitsToSkip - 1);
        startDueMerges();
    }

    /** Makes room for a build of this size: until {@link #resume}, by cancelling merges if they are in its way. */
    public synchronized void makeRoom(long bytes) {
        if (bytes <= options.memory() / SIZE_STEP) {
            return;
        }
        held = true;
        long inUse = running.keySet().stream()
                .mapToLong(merge -> budget.workingBytes(merge.rows))
                .sum();
        if (inUse + bytes > options.memory()) {
            cancel();
        }
    }

    /** Stops all merges until {@link #resume}. Their work is lost, and their files are deleted. */
    public synchronized void cancel() {
        held = true;
        cancelling = true;
        running.values().forEach(Thread::interrupt);
        boolean interrupted = false;
        while (!running.isEmpty()) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        cancelling = false;
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Waits until no merge is running or due. A merge that failed is tried once more, and reported if it fails again. */
    public synchronized void await() throws IOException {
        try {
            waitUntilIdle();
            if (failure != null && !publisher.hasEnded()) {
                failure = null;
                commitsToSkip = 0;
                startDueMerges();
                waitUntilIdle();
            }
        } catch (InterruptedException e) {
            throw Interrupts.interrupted(e);
        }
        Throwable cause = failure;
        failure = null;
        if (cause != null) {
            throw new IOException(describe(cause), cause);
        }
    }

    private void waitUntilIdle() throws InterruptedException {
        while (!running.isEmpty()) {
            wait();
        }
    }

    private void startDueMerges() {
        while (!held && commitsToSkip == 0 && !publisher.hasEnded() && running.size() < MOST_RUNNING) {
            Merge merge = next();
            if (merge == null) {
                return;
            }
            BuildOptions capped = options.withThreads(running.isEmpty() ? Math.max(1, options.threads() / 2) : 1);
            running.put(merge, Thread.ofPlatform().name("nsg4j-merge").daemon().start(() -> run(merge, capped)));
        }
    }

    private @Nullable Merge next() {
        Commit commit = publisher.retain();
        try {
            List<SegmentView> free = new ArrayList<>(List.of(commit.parts));
            long mostRows = Long.MAX_VALUE;
            for (Merge merge : running.keySet()) {
                mostRows = Math.min(mostRows, Math.min(merge.rows, budget.segmentRows()) / SIZE_STEP);
                free.removeIf(merge::rebuilds);
            }
            List<SegmentView> chosen = MergePolicy.choose(free, budget.segmentRows(), mostRows);
            return chosen.isEmpty() ? null : new Merge(chosen, commit.manifest.header);
        } finally {
            commit.release();
        }
    }

    private void run(Merge merge, BuildOptions capped) {
        Throwable thrown = null;
        try (merge) {
            merge.run(publisher, capped, budget);
        } catch (IOException | RuntimeException | Error e) {
            thrown = e;
        }
        finished(merge, thrown);
    }

    private synchronized void finished(Merge merge, @Nullable Throwable thrown) {
        running.remove(merge);
        notifyAll();
        if (thrown == null) {
            backOff = Math.max(1, backOff / 2);
        } else if (!cancelling) {
            failure = thrown;
            commitsToSkip = backOff;
            backOff = Math.min(LONGEST_BACK_OFF, backOff * 4);
            System.getLogger("io.github.nsg4j").log(System.Logger.Level.WARNING, describe(thrown));
        }
        startDueMerges();
    }

    private String describe(Throwable cause) {
        return "a background merge in " + publisher.folder() + " failed, but all commits stand: "
                + Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    }
}
