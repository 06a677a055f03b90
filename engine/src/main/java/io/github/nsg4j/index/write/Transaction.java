package io.github.nsg4j.index.write;

import io.github.nsg4j.AttributeType;
import io.github.nsg4j.Graph;
import io.github.nsg4j.attribute.AttributeSchema;
import io.github.nsg4j.attribute.Condition;
import io.github.nsg4j.attribute.FilterEvaluator;
import io.github.nsg4j.attribute.RowRecord;
import io.github.nsg4j.index.commit.Commit;
import io.github.nsg4j.index.commit.CommitPublisher;
import io.github.nsg4j.index.commit.Manifest;
import io.github.nsg4j.index.flush.StagedChanges;
import io.github.nsg4j.index.segment.Interrupts;
import io.github.nsg4j.index.segment.Keys;
import io.github.nsg4j.index.segment.Schema;
import io.github.nsg4j.store.Bytes;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Changes that wait for a commit. One thread at a time. A commit seals a transaction and starts its successor, so that
 * changes go on meanwhile. If that commit fails, the next one publishes both.
 */
public final class Transaction implements Closeable {
    final List<FilterDeletion> filterDeletions = new ArrayList<>();
    StagedChanges staging;
    long largestId;
    boolean deletesAll;

    @Nullable
    Graph nsg;

    @Nullable
    Graph knn;

    float @Nullable [][] queries;

    private final CommitPublisher publisher;
    private final Schema schema;
    private final Rounding rounding;
    private final AttributeSchema inherited;
    private @Nullable Transaction earlier;
    private AttributeSchema attributes;
    private KeyIds keys;

    /** Why the staged changes can no longer be trusted. */
    private @Nullable IOException spoiled;

    /** Follows a sealed transaction, or else the last commit. */
    Transaction(CommitPublisher publisher, Rounding rounding, @Nullable Transaction earlier) {
        Manifest.Header header = publisher.manifest().header;
        this.publisher = publisher;
        this.rounding = rounding;
        this.earlier = earlier;
        this.schema = header.schema;
        this.staging = new StagedChanges(publisher.folder());
        this.keys = new KeyIds(publisher, earlier == null ? null : earlier.keys, true);
        this.inherited = earlier == null ? header.attributes : earlier.attributes;
        this.attributes = inherited;
        this.largestId = earlier == null ? header.largestId : earlier.largestId;
    }

    /** What a refusal calls a row's vector. */
    public static String vectorName(long id, @Nullable String key) {
        return key == null ? "the vector of id " + id : "the vector of key \"" + key + '"';
    }

    /** The attributes are normalised {@link Values}. */
    public void add(long id, float[] vector, byte[] payload, Map<String, Object> values) throws IOException {
        stage(id, Bytes.NONE, rounding.apply(vector, () -> vectorName(id, null)), payload, values);
    }

    /** Gives the id that the key has, or else the next one. */
    public long add(String key, float[] vector, byte[] payload, Map<String, Object> values) throws IOException {
        byte[] encoded = Keys.encode(key);
        if (encoded.length == 0) {
            throw new IllegalArgumentException(
                    key.isEmpty() ? "a key must not be empty" : "the key holds half a surrogate pair");
        }
        float[] rounded = rounding.apply(vector, () -> vectorName(0, key));
        long id = keys.idOf(encoded).orElseGet(this::nextId);
        stage(id, encoded, rounded, payload, values);
        return id;
    }

    public void declare(String name, AttributeType type) {
        attributes = attributes.declaring(name, type);
    }

    public AttributeSchema attributes() {
        return attributes;
    }

    public void delete(Condition condition) {
        if (mayHaveRows()) {
            FilterEvaluator.check(condition, List.of(attributes));
            filterDeletions.add(new FilterDeletion(condition, attributes, staging.rows()));
        }
    }

    public void delete(long id) throws IOException {
        requireRoom(staging.deletionCount());
        try {
            release(id);
            staging.delete(id);
        } catch (IOException e) {
            throw spoil(e);
        }
    }

    public void delete(String key) throws IOException {
        byte[] encoded = Keys.encode(key);
        OptionalLong id = encoded.length == 0 ? OptionalLong.empty() : keys.idOf(encoded);
        if (id.isPresent()) {
            delete(id.getAsLong());
        }
    }

    public void deleteAll() throws IOException {
        try (StagedChanges _ = staging;
                KeyIds _ = keys) {
            staging = new StagedChanges(publisher.folder());
            keys = new KeyIds(publisher, null, false);
            filterDeletions.clear();
            attributes = AttributeSchema.EMPTY;
            deletesAll = true;
        }
    }

    public void useGraph(Graph graph) {
        nsg = graph;
        knn = null;
    }

    public void useKnnGraph(Graph graph) {
        nsg = null;
        knn = graph;
    }

    public void recalibrate(float[][] given) {
        schema.checkQueries(given);
        queries = Arrays.stream(given).map(float[]::clone).toArray(float[][]::new);
    }

    public long nextId() {
        if (largestId == Long.MAX_VALUE) {
            throw new IllegalStateException("there is no next id: the largest long has been used");
        }
        return largestId + 1;
    }

    /** This transaction and the sealed ones before it, oldest first. */
    List<Transaction> chain() {
        List<Transaction> chain = new ArrayList<>();
        for (Transaction link = this; link != null; link = link.earlier) {
            chain.add(link);
        }
        return chain.reversed();
    }

    /** The rows added in the whole chain. */
    long rows() {
        return chain().stream().mapToLong(link -> link.staging.rows()).sum();
    }

    boolean isEmpty() {
        return earlier == null && changesNothing();
    }

    /** Whether these rows will be all that the index has. */
    boolean startsTheIndex() {
        return chain().stream().anyMatch(link -> link.deletesAll) || publisher.read(Commit::liveRows) == 0;
    }

    /** Whether the work of merges now running would be useless or out of date after this commit. */
    boolean outdatesMerges() {
        return chain().stream().anyMatch(link -> link.deletesAll || link.queries != null);
    }

    /** Drops the sealed transactions, which are now the last commit. */
    void earlierWasCommitted() throws IOException {
        try (Transaction _ = earlier) {
            earlier = null;
            keys.earlierWasCommitted();
        }
    }

    /** After a failed commit, the transaction to go on with: the sealed one again, unless changes came after it. */
    Transaction reopened() {
        // One that changes nothing holds no file, and needs no closing.
        return earlier != null && changesNothing() && spoiled == null ? earlier : this;
    }

    @Override
    public void close() throws IOException {
        try (Transaction _ = earlier) {
            keys.close();
            staging.close();
        }
    }

    /** Half a change may have been staged, so only a rollback can follow. */
    IOException spoil(IOException failure) {
        spoiled = Interrupts.translate(failure);
        return spoiled;
    }

    boolean isSpoiled() {
        return spoiled != null;
    }

    void requireUnspoiled() throws IOException {
        if (spoiled != null) {
            throw new IOException(
                    "the uncommitted changes must be rolled back after: " + spoiled.getMessage(), spoiled);
        }
    }

    /** Everything that can refuse the row comes before anything is changed. */
    private void stage(long id, byte[] key, float[] vector, byte[] payload, Map<String, Object> values)
            throws IOException {
        Objects.requireNonNull(payload, "payload");
        requireRoom(staging.rows());
        attributes = attributes.accepting(values);
        try {
            if (key.length == 0) {
                release(id);
            } else if (id > largestId || earlier != null) {
                // The earlier changes may delete the key's row by a filter, after which no commit would have its id.
                keys.assign(key, id);
            }
            staging.add(id, vector, key, payload, RowRecord.encode(values, attributes));
        } catch (IOException e) {
            throw spoil(e);
        }
        largestId = Math.max(largestId, id);
    }

    private boolean changesNothing() {
        return staging.rows() == 0
                && staging.deletionCount() == 0
                && filterDeletions.isEmpty()
                && attributes == inherited
                && !deletesAll
                && queries == null
                && nsg == null
                && knn == null;
    }

    private boolean mayHaveRows() {
        return staging.rows() > 0
                || (!deletesAll && (earlier == null ? publisher.read(Commit::liveRows) > 0 : earlier.mayHaveRows()));
    }

    private void release(long id) throws IOException {
        if (id <= largestId) {
            keys.release(id);
        }
    }

    private static void requireRoom(int changes) {
        if (changes == Integer.MAX_VALUE) {
            throw new IllegalStateException("one commit takes at most 2,147,483,647 additions and as many deletions");
        }
    }
}
