package io.github.nsg4j;

import io.github.nsg4j.index.write.IndexWriter;
import io.github.nsg4j.index.write.Transaction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/**
 * Builds and changes an index. A folder has one writer at a time, across all processes. Threads may share it, and then
 * share one set of uncommitted changes. They can go on making changes during a commit; those belong to the next one.
 *
 * <p>Changes wait off the heap, unseen by readers, until {@link #commit}. After an {@link IOException} from {@code add}
 * or {@code delete}, or an interrupt, only {@link #rollback} and {@link #close} work. A failed sync ends the writer:
 * close it and open another.
 */
public final class NsgWriter implements AutoCloseable {
    private static final byte[] NO_PAYLOAD = {};

    private final IndexWriter writer;

    private NsgWriter(IndexWriter writer) {
        this.writer = writer;
    }

    /**
     * Starts an index of vectors with 1 to 65,536 dimensions, making the folder if need be. It exists from the first
     * commit on; without one, no file is left.
     *
     * @throws java.nio.file.FileAlreadyExistsException if the folder holds an index
     */
    public static NsgWriter create(Path folder, int dimension, BuildOptions options) throws IOException {
        return new NsgWriter(IndexWriter.create(folder, dimension, options, false));
    }

    /**
     * Like {@link #create}, but the folder may hold an index, even a damaged one. That index stays whole until the
     * first commit replaces it in one step. Files that are not an index's own are never touched.
     */
    public static NsgWriter replace(Path folder, int dimension, BuildOptions options) throws IOException {
        return new NsgWriter(IndexWriter.create(folder, dimension, options, true));
    }

    /**
     * Carries on from the last commit, with the options stored in the index.
     *
     * @throws java.nio.file.NoSuchFileException if the folder holds no index
     * @throws java.nio.file.FileSystemException if another writer has it open
     */
    public static NsgWriter open(Path folder) throws IOException {
        return open(folder, UnaryOperator.identity());
    }

    /** Carries on with adjusted options, which apply to rows added and segments built from now on. The metric cannot change. */
    public static NsgWriter open(Path folder, UnaryOperator<BuildOptions> adjust) throws IOException {
        return new NsgWriter(IndexWriter.open(folder, adjust));
    }

    /** The length of each vector. */
    public int dimension() {
        return writer.schema().dimension();
    }

    /** How distance is measured. */
    public Metric metric() {
        return writer.schema().metric();
    }

    /** Adds a row without a payload; see {@link #add(long, float[], byte[])}. */
    public void add(long id, float[] vector) throws IOException {
        add(id, vector, NO_PAYLOAD);
    }

    /**
     * Adds a row, replacing any row with this id, its key, attributes and payload included. The arrays are copied. Ascending ids
     * are quickest.
     *
     * @throws IllegalArgumentException if the vector has another dimension, holds NaN or an infinity, is zero under
     *     {@link Metric#COSINE}, or does not fit the {@link Storage}; the other changes stand
     */
    public void add(long id, float[] vector, byte[] payload) throws IOException {
        synchronized (writer) {
            writer.writableChanges().add(id, vector, payload, Map.of());
        }
    }

    /** Adds a row without a payload; see {@link #add(String, float[], byte[])}. */
    public long add(String key, float[] vector) throws IOException {
        return add(key, vector, NO_PAYLOAD);
    }

    /**
     * Adds a row under a key that is not empty, replacing any row with this key.
     *
     * @return the row's id: the one that the key has, or {@link #nextId} if no row has the key
     */
    public long add(String key, float[] vector, byte[] payload) throws IOException {
        synchronized (writer) {
            return writer.writableChanges().add(key, vector, payload, Map.of());
        }
    }

    /**
     * Adds a row whose vector is bytes. Under {@link Metric#HAMMING} they are packed bits, each byte's highest first, as
     * {@code numpy.packbits} writes them. Under other metrics each is a signed value. For a payload, use a {@link Row}.
     */
    public void add(long id, byte[] vector) throws IOException {
        add(Row.of(id, vector));
    }

    /** The same under a key; see {@link #add(String, float[], byte[])}. */
    public long add(String key, byte[] vector) throws IOException {
        return add(Row.of(key, vector));
    }

    /**
     * Adds a row with its attributes, replacing the whole of any row with its id or key.
     *
     * @return the row's id
     * @throws IllegalArgumentException if the vector is refused, or a value has another type than its attribute; the
     *     other changes stand
     */
    public long add(Row row) throws IOException {
        float[] vector = row.vector.apply(writer.schema());
        synchronized (writer) {
            Transaction changes = writer.writableChanges();
            if (row.key != null) {
                return changes.add(row.key, vector, row.payload, row.attributes);
            }
            changes.add(row.id, vector, row.payload, row.attributes);
            return row.id;
        }
    }

    /**
     * Gives the index an attribute before any row has it, so that filters may name it and its type is fixed.
     *
     * @throws IllegalArgumentException if the attribute has another type
     */
    public void declare(String name, AttributeType type) {
        synchronized (writer) {
            writer.changes().declare(Objects.requireNonNull(name), Objects.requireNonNull(type));
        }
    }

    /** The attributes that have been used or declared, uncommitted ones included, in that order. */
    public Map<String, AttributeType> attributeTypes() {
        synchronized (writer) {
            return writer.changes().attributes().types();
        }
    }

    /**
     * Deletes every row added so far that passes. They are found by the commit, so a key that is added again before it
     * keeps its id.
     */
    public void delete(Filter filter) throws IOException {
        synchronized (writer) {
            writer.writableChanges().delete(filter.condition());
        }
    }

    /** Deletes the row with this id, if there is one. */
    public void delete(long id) throws IOException {
        synchronized (writer) {
            writer.writableChanges().delete(id);
        }
    }

    /** Deletes the row with this key, if there is one. */
    public void delete(String key) throws IOException {
        synchronized (writer) {
            writer.writableChanges().delete(key);
        }
    }

    /** Deletes every row added so far, and forgets the attributes. {@link #nextId} does not go back. */
    public void deleteAll() throws IOException {
        synchronized (writer) {
            writer.writableChanges().deleteAll();
        }
    }

    /** One more than the largest id ever used, deleted ones included, and at least 0. */
    public long nextId() {
        synchronized (writer) {
            return writer.changes().nextId();
        }
    }

    /**
     * Checks up front that this many more rows can be committed. Keys, attributes and payloads are not counted.
     *
     * @return the bytes of disk that their build needs at its peak
     * @throws IOException if the disk lacks them
     * @throws IllegalArgumentException if the memory budget is too small for a graph
     */
    public long reserve(long rows) throws IOException {
        return writer.reserve(rows);
    }

    /**
     * Has the next commit store this NSG, every edge of it, instead of building one. Node i is the i-th row added
     * since the last commit, and their ids must ascend. A later merge of that segment builds a new graph.
     */
    public void useGraph(Graph graph) {
        synchronized (writer) {
            writer.changes().useGraph(Objects.requireNonNull(graph));
        }
    }

    /** Has the next commit build its NSG from this k-nearest-neighbour graph, numbered as in {@link #useGraph}. */
    public void useKnnGraph(Graph graph) {
        synchronized (writer) {
            writer.changes().useKnnGraph(Objects.requireNonNull(graph));
        }
    }

    /**
     * Has the next commit tune searches by recall on real queries; a few hundred are enough. The index keeps them, and
     * tunes every later segment on them too. With no queries it goes back to its own sampled rows.
     */
    public void recalibrate(float[][] queries) {
        synchronized (writer) {
            writer.changes().recalibrate(queries);
        }
    }

    /**
     * Publishes all changes, atomically and durably. If it fails for another reason than a sync or an interrupt, the
     * changes are still here and it can be tried again.
     *
     * <p>An index's first rows, and any 10,000 or more, get their graph here. Others are scanned until a background merge
     * has built theirs. If merges have fallen behind, a commit that adds rows first waits for them.
     *
     * @throws java.io.InterruptedIOException if the thread is interrupted; no temporary file is left
     */
    public void commit() throws IOException {
        writer.commit();
    }

    /** Drops all changes since the last commit. */
    public void rollback() throws IOException {
        writer.rollback();
    }

    /**
     * Rebuilds the committed rows into a single NSG without deleted rows, or into as few as the memory budget allows.
     * The result is durable on return. Uncommitted changes stay uncommitted.
     */
    public void compact() throws IOException {
        writer.compact();
    }

    /** The uncommitted rows and the background merges. It does not wait for a commit. */
    public WriterStatus status() {
        return writer.status();
    }

    /**
     * Waits until no background merge is running or due. Other threads can commit meanwhile.
     *
     * @throws IOException if a merge failed and fails again; commits are unaffected
     */
    public void awaitMerges() throws IOException {
        writer.awaitMerges();
    }

    /**
     * Waits for background merges, or cancels them if the thread is interrupted, and gives up the lock.
     *
     * @throws IllegalStateException after all that, if there were changes neither committed nor rolled back
     */
    @Override
    public void close() throws IOException {
        writer.close();
    }
}
