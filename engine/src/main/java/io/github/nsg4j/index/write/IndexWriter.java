package io.github.nsg4j.index.write;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Graph;
import io.github.nsg4j.index.commit.Commit;
import io.github.nsg4j.index.commit.CommitPublisher;
import io.github.nsg4j.index.commit.Manifest;
import io.github.nsg4j.index.flush.SegmentBudget;
import io.github.nsg4j.index.merge.Merge;
import io.github.nsg4j.index.merge.MergeScheduler;
import io.github.nsg4j.index.segment.Bytes;
import io.github.nsg4j.index.segment.Interrupts;
import io.github.nsg4j.index.segment.Keys;
import io.github.nsg4j.index.segment.Schema;
import io.github.nsg4j.index.segment.StoredOptions;
import io.github.nsg4j.store.Folder;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The life of a writer: its lock, its open transaction and its merges. One thread at a time. */
public final class IndexWriter implements Closeable {
    /** Far past any disk, and small enough that sizes in bytes cannot overflow. */
    private static final long MOST_RESERVED_ROWS = 1L << 40;

    private final CommitPublisher publisher;
    private final Schema schema;
    private final BuildOptions options;
    private final SegmentBudget budget;
    private final MergeScheduler merges;
    private Transaction changes;

    /** Why the staged changes can no longer be trusted. */
    private @Nullable IOException spoiled;

    private volatile boolean closed;

    private IndexWriter(Folder folder, Commit first, BuildOptions options) throws IOException {
        this.publisher = new CommitPublisher(folder, first);
        this.schema = first.schema();
        this.options = options;
        this.budget = new SegmentBudget(schema, options, options.memory());
        this.merges = new MergeScheduler(publisher, schema, options);
        this.changes = new Transaction(publisher);
    }

    /** Starts an index. One that is already there is refused, or else stays whole until the first commit. */
    public static IndexWriter create(Path path, int dimension, BuildOptions options, boolean replace)
            throws IOException {
        Manifest.Header header = new Manifest.Header(
                new Schema(dimension, options.metric()), -1, StoredOptions.encode(options), List.of());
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
            last = Commit.newest(path, 1, null);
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

    /** Stages a row. */
    public void add(long id, float[] vector, byte[] payload) throws IOException {
        if (!schema.accepts(vector)) {
            throw schema.refusal(vector, "the vector of id " + id);
        }
        stage(id, vector, Bytes.NONE, payload);
    }

    /** Stages a row under a key, and gives its new id. */
    public long add(String key, float[] vector, byte[] payload) throws IOException {
        byte[] encoded = Keys.encode(key);
        if (encoded.length == 0) {
            throw new IllegalArgumentException(
                    key.isEmpty() ? "a key must not be empty" : "the key holds half a surrogate pair");
        }
        if (!schema.accepts(vector)) {
            throw schema.refusal(vector, "the vector of key \"" + key + '"');
        }
        long id = nextId();
        stage(id, vector, encoded, payload);
        return id;
    }

    /** Stages a deletion by id. */
    public void delete(long id) throws IOException {
        stageDeletion(id, Bytes.NONE);
    }

    /** Stages a deletion by key. */
    public void delete(String key) throws IOException {
        requireUsable();
        byte[] encoded = Keys.encode(key);
        if (encoded.length > 0) {
            stageDeletion(0, encoded);
        }
    }

    /** Stages the deletion of every row, staged ones included. */
    public void deleteAll() throws IOException {
        requireUsable();
        changes.deleteAll();
    }

    /** Gives the next commit its graph: an NSG, or else a kNN graph to start from. */
    public void useGraph(Graph graph, boolean isNsg) {
        requireOpen();
        if (isNsg) {
            changes.useGraph(graph);
        } else {
            changes.useKnnGraph(graph);
        }
    }

    /** Gives the next commit queries to calibrate on. */
    public void recalibrate(float[][] queries) {
        requireOpen();
        schema.checkQueries(queries);
        changes.recalibrate(Arrays.stream(queries).map(float[]::clone).toArray(float[][]::new));
    }

    /** One more than the largest id ever used. */
    public long nextId() {
        requireOpen();
        return changes.nextId();
    }

    /** Checks that the memory and the disk allow this many more rows, and gives the disk bytes. */
    public long reserve(long rows) throws IOException {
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

    /** Makes the staged changes durable. */
    public void commit() throws IOException {
        requireUsable();
        boolean first = publisher.manifest().generation == 0;
        if (changes.isEmpty() && !first && !settingsDiffer()) {
            return;
        }
        if (changes.outdatesMerges()) {
            merges.cancel();
        }
        merges.makeRoom(budget.workingBytes(changes.rows()));
        try {
            Interrupts.check();
            changes.commit(options, budget);
            rollback();
            if (first) {
                publisher.removeOrphans();
            }
        } catch (IOException e) {
            publisher.failed(e);
            IOException failure = Interrupts.translate(e);
            // An interrupt closes whichever staging file it finds in use.
            spoiled = failure instanceof InterruptedIOException ? failure : null;
            throw failure;
        } finally {
            merges.resume();
        }
    }

    /** Drops the staged changes. */
    public void rollback() throws IOException {
        requireOpen();
        Transaction dropped = changes;
        changes = new Transaction(publisher);
        spoiled = null;
        dropped.close();
    }

    /** Rebuilds the committed rows into as few segments as the budget allows. */
    public void compact() throws IOException {
        requireUsable();
        merges.cancel();
        Commit commit = publisher.retain();
        try (Merge merge = new Merge(List.of(commit.parts), commit.manifest.header)) {
            boolean outdated = merge.sources.stream()
                    .anyMatch(part -> part.deletedRows() > 0 || part.segment.isShapedOtherwiseThan(options));
            if (outdated || commit.parts.length > budget.segmentsFor(merge.rows)) {
                budget.requireGraphs(merge.rows);
                merge.run(publisher, options, budget);
            }
        } catch (IOException e) {
            throw Interrupts.translate(e);
        } finally {
            commit.release();
            merges.resume();
        }
    }

    /** Waits until no merge is running or due. */
    public void awaitMerges() throws IOException {
        requireOpen();
        merges.await();
    }

    @Override
    public void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        // A caller whose write failed has been told already.
        boolean losesChanges = !changes.isEmpty() && spoiled == null && !publisher.hasEnded();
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

    private void stage(long id, float[] vector, byte[] key, byte[] payload) throws IOException {
        requireUsable();
        Objects.requireNonNull(payload, "payload");
        try {
            changes.add(id, vector, key, payload);
        } catch (IOException e) {
            throw spoil(e);
        }
    }

    private void stageDeletion(long id, byte[] key) throws IOException {
        requireUsable();
        try {
            changes.delete(id, key);
        } catch (IOException e) {
            throw spoil(e);
        }
    }

    /** Half a change may have been staged. */
    private IOException spoil(IOException failure) {
        spoiled = Interrupts.translate(failure);
        return spoiled;
    }

    private boolean settingsDiffer() {
        return !Arrays.equals(StoredOptions.encode(options), publisher.manifest().header.settings);
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the writer is closed");
        }
    }

    private void requireUsable() throws IOException {
        requireOpen();
        publisher.requireUsable();
        if (spoiled != null) {
            throw new IOException(
                    "the uncommitted changes must be rolled back after: " + spoiled.getMessage(), spoiled);
        }
    }
}
