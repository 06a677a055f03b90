package io.github.nsg4j.index.merge;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.WriterStatus;
import io.github.nsg4j.index.commit.Commit;
import io.github.nsg4j.index.commit.CommitPublisher;
import io.github.nsg4j.index.commit.SegmentView;
import io.github.nsg4j.index.commit.WriterEvent;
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
 * Runs merges in the background, and has a writer that outruns them wait. A merge of graphs starts only if it is at most
 * a quarter the size of those running, so small ones neither pile up behind a long rebuild nor compete with it for long.
 * Together the merges stay inside the memory budget.
 */
public final class MergeScheduler {
    private static final int SIZE_STEP = 4;

    /** A build that takes under this share of the memory budget fits beside any merges. */
    private static final int SMALL_SHARE = 8;

    private static final int LONGEST_BACK_OFF = 1024;

    private final CommitPublisher publisher;
    private final BuildOptions options;
    private final SegmentBudget budget;
    private final MergePolicy policy;
    private final Map<Merge, Job> running = new HashMap<>();
    private long rowsCommitted;
    private boolean held;
    private boolean cancelling;
    private @Nullable Throwable failure;
    private int backOff = 1;
    private int commitsToSkip;

    /** A running merge's thread, and how far {@code rowsCommitted} may go before the writer waits for it. */
    private record Job(Thread thread, long rowLimit) {}

    public MergeScheduler(CommitPublisher publisher, Schema schema, BuildOptions options) {
        this.publisher = publisher;
        this.options = options.withProgress((step, done, total) -> {});
        this.budget = new SegmentBudget(schema, options, options.memory() / 4 * 3);
        this.policy = new MergePolicy(budget.segmentRows());
    }

    /** Whether this many new rows are too many to leave without a graph until a merge builds one. */
    public boolean isBulk(long rows) {
        return policy.isBulk(rows);
    }

    /** Waits, before a commit that adds rows, for merges that have fallen behind. It cannot wait for ones that fail. */
    public synchronized void keepPace() throws IOException {
        startDueMerges();
        if (isBehind()) {
            try (WriterEvent _ = WriterEvent.waitForMerges(publisher.folder())) {
                while (isBehind()) {
                    wait();
                }
            } catch (InterruptedException e) {
                throw Interrupts.interrupted(e);
            }
        }
    }

    public synchronized WriterStatus status(long uncommittedRows) {
        List<SegmentView> free = publisher.read(this::freeParts);
        int waiting = 0;
        while (free.removeAll(policy.choose(free, Long.MAX_VALUE))) {
            waiting++;
        }
        return new WriterStatus(uncommittedRows, running.size(), waiting);
    }

    /** Lets merges start again after a commit. After a failed merge, ever more commits pass before the next try. */
    public synchronized void resume(long rowsAdded) {
        rowsCommitted += rowsAdded;
        held = false;
        commitsToSkip = Math.max(0, commitsToSkip - 1);
        startDueMerges();
    }

    /** Makes room for a build of this size: until {@link #resume}, by cancelling merges if they are in its way. */
    public synchronized void makeRoom(long bytes) {
        if (bytes <= options.memory() / SMALL_SHARE) {
            return;
        }
        held = true;
        if (bytesInUse() + bytes > options.memory()) {
            cancel();
        }
    }

    /** Stops all merges until {@link #resume}. Their work is lost, and their files are deleted. */
    public synchronized void cancel() {
        held = true;
        cancelling = true;
        running.values().forEach(job -> job.thread.interrupt());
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
            if (!publisher.hasEnded()) {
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

    private boolean isBehind() {
        return !running.isEmpty()
                && (running.values().stream().anyMatch(job -> rowsCommitted >= job.rowLimit)
                        || publisher.read(commit -> policy.isCrowded(List.of(commit.parts))));
    }

    private void startDueMerges() {
        while (!held && commitsToSkip == 0 && !publisher.hasEnded()) {
            Merge merge = publisher.read(this::next);
            if (merge == null) {
                return;
            }
            boolean firstOfItsKind = running.keySet().stream().noneMatch(other -> other.isQuick() == merge.isQuick());
            BuildOptions capped = options.withThreads(firstOfItsKind ? Math.max(1, options.threads() / 2) : 1);
            Thread thread = Thread.ofPlatform().name("nsg4j-merge").daemon().start(() -> run(merge, capped));
            // New rows may all replace the merge's own, so half as many again keep the disk within twice the live rows.
            running.put(
                    merge, new Job(thread, rowsCommitted + Math.max(MergePolicy.MOST_SCANNED_ROWS, merge.rows / 2)));
        }
    }

    private @Nullable Merge next(Commit commit) {
        long mostGraphRows = running.keySet().stream()
                .filter(merge -> !merge.isQuick())
                .mapToLong(merge -> Math.min(merge.rows, budget.segmentRows()) / SIZE_STEP)
                .min()
                .orElse(Long.MAX_VALUE);
        List<SegmentView> chosen = policy.choose(freeParts(commit), mostGraphRows);
        long rows = chosen.stream().mapToLong(SegmentView::liveRows).sum();
        long spare = options.memory() - options.memory() / SMALL_SHARE - bytesInUse() - budget.workingBytes(rows);
        if (chosen.isEmpty() || (spare < 0 && !running.isEmpty())) {
            return null;
        }
        boolean reuses =
                budget.holds(rows) && GraphReuse.residentBytes(chosen) <= spare && GraphReuse.suits(chosen, options);
        return new Merge(chosen, commit.manifest.header, reuses);
    }

    private List<SegmentView> freeParts(Commit commit) {
        List<SegmentView> free = new ArrayList<>(List.of(commit.parts));
        running.keySet().forEach(merge -> free.removeIf(merge::rebuilds));
        return free;
    }

    private long bytesInUse() {
        return running.keySet().stream()
                .mapToLong(merge -> merge.workingBytes(budget))
                .sum();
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
