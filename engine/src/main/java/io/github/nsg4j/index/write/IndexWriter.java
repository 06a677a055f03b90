package io.github.nsg4j.index.write;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.WriterStatus;
import io.github.nsg4j.attribute.AttributeSchema;
import io.github.nsg4j.index.commit.Commit;
import io.github.nsg4j.index.commit.CommitPublisher;
import io.github.nsg4j.index.commit.Manifest;
import io.github.nsg4j.index.commit.SegmentView;
import io.github.nsg4j.index.flush.SegmentBudget;
import io.github.nsg4j.index.merge.Merge;
import io.github.nsg4j.index.merge.MergeScheduler;
import io.github.nsg4j.index.segment.Interrupts;
import io.github.nsg4j.index.segment.Schema;
import io.github.nsg4j.index.segment.StoredOptions;
import io.github.nsg4j.store.Folder;
import io.github.nsg4j.store.Machine;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The life of a writer: its folder, its open transaction and its merges.
 *
 * <p>Its own monitor guards the open transaction, and is held only briefly. Commits, rollbacks, compaction and closing
 * take turns on a second monitor, which comes first.
 */
public final class IndexWriter implements Closeable {
    /** Far past any disk, and small enough that sizes in bytes cannot overflow. */
    private static final long MOST_RESERVED_ROWS = 1L << 40;

    private final CommitPublisher publisher;
    private final Schema schema;
    private final BuildOptions options;
    private final Rounding rounding;
    private final SegmentBudget budget;
    private final MergeScheduler merges;
    private final Object turn = new Object();
    private Transaction changes;

    private volatile boolean closed;

    private IndexWriter(Folder folder, Commit first, BuildOptions options) throws IOException {
        this.publisher = new CommitPublisher(folder, first);
        this.schema = first.schema();
        this.options = options;
        this.rounding = new Rounding(schema, options.storage());
        this.budget = new SegmentBudget(schema, options, options.memory());
        this.merges = new MergeScheduler(publisher, schema, options);
        this.changes = new Transaction(publisher, rounding, null);
    }

    /** Starts an index. One that is already there is refused, or else stays whole until the first commit. */
    public static IndexWriter create(Path path, int dimension, BuildOptions options, boolean replace)
            throws IOException {
        Manifest.Header header = new Manifest.Header(
                new Schema(dimension, options.metric()),
                -1,
                StoredOptions.encode(options),
                List.of(),
                AttributeSchema.EMPTY);
        Folder folder = Folder.lock(path);
        try {
            if (!replace || !folder.hasManifest()) {
                folder.startEmpty();
            }
            return new IndexWriter(folder, new Commit(path, new Manifest(0, 1, header, List.of()), List.of()), options);
        } catch (IOException | RuntimeException e) {
            folder.close();
            throw e;
        }
    }

    /** Carries on with an index. */
    public static IndexWriter open(Path path, UnaryOperator<BuildOptions> adjust) throws IOException {
        Manifest.requireIn(path);
        Folder folder = Folder.lock(path);
        Commit last = null;
        try {
            last = Commit.newest(path, Machine.memory(), null);
            BuildOptions options = adjust.apply(StoredOptions.decode(
                    last.manifest.header.settings, last.schema().metric()));
            if (options.metric() != last.schema().metric()) {
                throw new IllegalArgumentException("the index in " + path + " has the metric "
                        + last.schema().metric() + ", which cannot change to " + options.metric());
            }
            folder.removeOrphans(last.manifest.fileNames());
            return new IndexWriter(folder, last, options);
        } catch (IOException | RuntimeException e) {
            if (last != null) {
                last.release();
            }
            folder.close();
            throw e;
        }
    }

    /** The dimension and metric. */
    public Schema schema() {
        return schema;
    }

    /** The changes since the last commit, for a caller that holds this writer's monitor. */
    public Transaction changes() {
        requireOpen();
        return changes;
    }

    /** The same, unless a failure means that nothing more can be written to them. */
    public Transaction writableChanges() throws IOException {
        requireUsable();
        return changes;
    }

    /** Checks that the memory and the disk allow this many more rows, and gives the disk bytes. */
    public synchronized long reserve(long rows) throws IOException {
        requireUsable();
        if (rows < 0 || rows > MOST_RESERVED_ROWS) {
            throw new IllegalArgumentException("cannot reserve room for " + rows + " rows");
        }
        long total = rows + changes.rows();
        budget.requireGraphs(total);
        long bytes = budget.stagingBytes(rows) + budget.diskBytes(total);
        SegmentBudget.requireDisk(publisher.folder(), bytes);
        return bytes;
    }

    public synchronized WriterStatus status() {
        requireOpen();
        return merges.status(changes.rows());
    }

    /** Makes the staged changes durable. */
    public void commit() throws IOException {
        synchronized (turn) {
            boolean first = publisher.manifest().generation == 0;
            boolean crowds;
            synchronized (this) {
                requireUsable();
                if (changes.isEmpty() && !first && !settingsDiffer()) {
                    return;
                }
                crowds = changes.rows() > 0 && !changes.outdatesMerges();
            }
            long added = 0;
            try {
                Interrupts.check();
                if (crowds) {
                    merges.keepPace();
                }
                added = publish(seal(), first);
            } catch (IOException e) {
                throw failed(e);
            } finally {
                synchronized (this) {
                    changes = changes.reopened();
                }
                merges.resume(added);
            }
        }
    }

    /** Drops the staged changes. */
    public void rollback() throws IOException {
        synchronized (turn) {
            synchronized (this) {
                requireOpen();
                Transaction dropped = changes;
                changes = new Transaction(publisher, rounding, null);
                dropped.close();
            }
        }
    }

    /** Rebuilds the committed rows into as few segments as the budget allows. */
    public void compact() throws IOException {
        synchronized (turn) {
            requireUsable();
            merges.cancel();
            Commit commit = publisher.retain();
            try (Merge merge = new Merge(List.of(commit.parts), commit.manifest.header)) {
                if (merge.sources.stream().anyMatch(this::isOutdated)
                        || commit.parts.length > budget.segmentsFor(merge.rows)) {
                    budget.requireGraphs(merge.rows);
                    merge.run(publisher, options, budget);
                }
            } catch (IOException e) {
                throw Interrupts.translate(e);
            } finally {
                commit.release();
                merges.resume(0);
            }
        }
    }

    /** Waits until no merge is running or due. */
    public void awaitMerges() throws IOException {
        requireOpen();
        merges.await();
    }

    @Override
    public void close() throws IOException {
        synchronized (turn) {
            synchronized (this) {
                if (closed) {
                    return;
                }
                closed = true;
            }
            // A caller whose write failed has been told already.
            boolean losesChanges = !changes.isEmpty() && !changes.isSpoiled() && !publisher.hasEnded();
            try (publisher;
                    Transaction _ = changes) {
                try {
                    if (!Thread.currentThread().isInterrupted()) {
                        merges.await();
                    }
                } finally {
                    merges.cancel();
                }
            }
            if (losesChanges) {
                throw new IllegalStateException("the writer of " + publisher.folder()
                        + " was closed with changes that were neither committed nor rolled back; they are dropped");
            }
        }
    }

    private synchronized Transaction seal() throws IOException {
        requireUsable();
        Transaction sealed = changes;
        changes = new Transaction(publisher, rounding, sealed);
        return sealed;
    }

    /** Gives the number of rows added. */
    private long publish(Transaction sealed, boolean first) throws IOException {
        long rows = sealed.rows();
        boolean bulk = merges.isBulk(rows) || sealed.startsTheIndex();
        if (first || sealed.outdatesMerges()) {
            merges.cancel();
        }
        merges.makeRoom(bulk ? budget.workingBytes(rows) : 0);
        new CommitBuilder(publisher, options, budget).commit(sealed, bulk);
        synchronized (this) {
            changes.earlierWasCommitted();
            if (first) {
                publisher.removeOrphans();
            }
        }
        return rows;
    }

    private synchronized IOException failed(IOException e) {
        publisher.failed(e);
        IOException failure = Interrupts.translate(e);
        // An interrupt closes whichever staging file it finds in use.
        return failure instanceof InterruptedIOException ? changes.spoil(failure) : failure;
    }

    private boolean isOutdated(SegmentView part) {
        return part.deletedRows() > 0
                || part.vectors.outdated()
                || part.segment.graphAge().orElse(0) > 0
                || part.segment.isShapedOtherwiseThan(options)
                || (part.isScanned() && part.liveRows() >= SegmentBudget.GRAPH_ROWS);
    }

    private boolean settingsDiffer() {
        return !Arrays.equals(StoredOptions.encode(options), publisher.manifest().header.settings);
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the writer is closed");
        }
    }

    private synchronized void requireUsable() throws IOException {
        requireOpen();
        publisher.requireUsable();
        changes.requireUnspoiled();
    }
}
