package io.github.nsg4j.live;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Graph;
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
public final class Writer implements Closeable {
    /** Far past any disk, and small enough that sizes in bytes cannot overflow. */
    private static final long MOST_RESERVED_ROWS = 1L << 40;

    private final Ledger ledger;
    private final Schema schema;
    private final BuildOptions options;
    private final Budget budget;
    private final Merger merger;
    private Transaction changes;

    /** Why the staged changes can no longer be trusted. */
    private @Nullable IOException spoiled;

    private volatile boolean closed;

    private Writer(Folder folder, Commit first, BuildOptions options) throws IOException {
        this.ledger = new Ledger(folder, first);
        this.schema = first.schema();
        this.options = options;
        this.budget = new Budget(schema, options, options.memory());
        this.merger = new Merger(ledger, schema, options);
        this.changes = new Transaction(ledger);
    }

    /** Starts an index. One that is already there is refused, or else stays whole until the first commit. */
    public static Writer create(Path path, int dimension, BuildOptions options, boolean replace) throws IOException {
        Manifest.Header header =
                new Manifest.Header(new Schema(dimension, options.metric()), -1, Settings.encode(options), List.of());
        Folder folder = Folder.lock(path);
        try {
            if (!replace || !folder.hasManifest()) {
                folder.startEmpty();
            }
            return new Writer(folder, new Commit(path, new Manifest(0, 1, header, List.of()), List.of()), options);
        } catch (IOException | RuntimeException e) {
            folder.close();
            throw e;
        }
    }

    /** Carries on with an index. */
    public static Writer open(Path path, UnaryOperator<BuildOptions> adjust) throws IOException {
        Manifest.requireIn(path);
        Folder folder = Folder.lock(path);
        Commit last = null;
        try {
            last = Commit.newest(path, 1, null);
            BuildOptions options = adjust.apply(Settings.decode(last.manifest.header));
            if (options.metric() != last.schema().metric()) {
                throw new IllegalArgumentException("the index in " + path + " has the metric "
                        + last.schema().metric() + ", which cannot change to " + options.metric());
            }
            folder.removeOrphans(last.manifest.fileNames());
            return new Writer(folder, last, options);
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
        Budget.requireDisk(ledger.folder(), bytes);
        return bytes;
    }

    /** Makes the staged changes durable. */
    public void commit() throws IOException {
        requireUsable();
        boolean first = ledger.manifest().generation == 0;
        if (changes.isEmpty() && !first && !settingsDiffer()) {
            return;
        }
        if (changes.outdatesMerges()) {
            merger.cancel();
        }
        merger.makeRoom(budget.workingBytes(changes.rows()));
        try {
            Interrupts.check();
            changes.commit(options, budget);
            rollback();
            if (first) {
                ledger.removeOrphans();
            }
        } catch (IOException e) {
            ledger.failed(e);
            IOException failure = Interrupts.translate(e);
            // An interrupt closes whichever staging file it finds in use.
            spoiled = failure instanceof InterruptedIOException ? failure : null;
            throw failure;
        } finally {
            merger.resume();
        }
    }

    /** Drops the staged changes. */
    public void rollback() throws IOException {
        requireOpen();
        Transaction dropped = changes;
        changes = new Transaction(ledger);
        spoiled = null;
        dropped.close();
    }

    /** Rebuilds the committed rows into as few segments as the budget allows. */
    public void compact() throws IOException {
        requireUsable();
        merger.cancel();
        Commit commit = ledger.retain();
        try (Merge merge = new Merge(List.of(commit.parts), commit.manifest.header)) {
            boolean outdated = merge.sources.stream()
                    .anyMatch(part -> part.deletedRows() > 0 || part.segment.isShapedOtherwiseThan(options));
            if (outdated || commit.parts.length > budget.segmentsFor(merge.rows)) {
                budget.requireGraphs(merge.rows);
                merge.run(ledger, options, budget);
            }
        } catch (IOException e) {
            throw Interrupts.translate(e);
        } finally {
            commit.release();
            merger.resume();
        }
    }

    /** Waits until no merge is running or due. */
    public void awaitMerges() throws IOException {
        requireOpen();
        merger.await();
    }

    @Override
    public void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        // A caller whose write failed has been told already.
        boolean losesChanges = !changes.isEmpty() && spoiled == null && !ledger.hasEnded();
        try (ledger;
                Transaction _ = changes) {
            try {
                if (!Thread.currentThread().isInterrupted()) {
                    merger.await();
                }
            } finally {
                merger.cancel();
            }
        }
        if (losesChanges) {
            throw new IllegalStateException("the writer of " + ledger.folder()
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
        return !Arrays.equals(Settings.encode(options), ledger.manifest().header.settings);
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the writer is closed");
        }
    }

    private void requireUsable() throws IOException {
        requireOpen();
        ledger.requireUsable();
        if (spoiled != null) {
            throw new IOException(
                    "the uncommitted changes must be rolled back after: " + spoiled.getMessage(), spoiled);
        }
    }
}
