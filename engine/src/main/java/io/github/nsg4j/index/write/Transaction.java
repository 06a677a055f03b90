package io.github.nsg4j.index.write;

import io.github.nsg4j.AttributeType;
import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Graph;
import io.github.nsg4j.attribute.AttributeSchema;
import io.github.nsg4j.attribute.Condition;
import io.github.nsg4j.attribute.FilterEvaluator;
import io.github.nsg4j.attribute.RowRecord;
import io.github.nsg4j.index.commit.CalibrationQueries;
import io.github.nsg4j.index.commit.Commit;
import io.github.nsg4j.index.commit.CommitPublisher;
import io.github.nsg4j.index.commit.Manifest;
import io.github.nsg4j.index.commit.PendingFiles;
import io.github.nsg4j.index.commit.SegmentView;
import io.github.nsg4j.index.flush.ResolvedChanges;
import io.github.nsg4j.index.flush.SegmentBudget;
import io.github.nsg4j.index.flush.SegmentWriter;
import io.github.nsg4j.index.flush.StagedChanges;
import io.github.nsg4j.index.segment.Interrupts;
import io.github.nsg4j.index.segment.Keys;
import io.github.nsg4j.index.segment.RowSet;
import io.github.nsg4j.index.segment.Schema;
import io.github.nsg4j.index.segment.Segment;
import io.github.nsg4j.index.segment.StoredOptions;
import io.github.nsg4j.store.Buffers;
import io.github.nsg4j.store.Bytes;
import io.github.nsg4j.store.FileRef;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The changes since the last commit, and how they become the next one. One thread at a time. */
public final class Transaction implements Closeable {
    private final CommitPublisher publisher;
    private final Schema schema;
    private final List<FilterDeletion> filterDeletions = new ArrayList<>();
    private AttributeSchema attributes;
    private StagedChanges staging;
    private KeyIds keys;
    private long largestId;
    private boolean deletesAll;
    private @Nullable Graph nsg;
    private @Nullable Graph knn;
    private float @Nullable [][] queries;

    /** Why the staged changes can no longer be trusted. */
    private @Nullable IOException spoiled;

    Transaction(CommitPublisher publisher) {
        Manifest.Header header = publisher.manifest().header;
        this.publisher = publisher;
        this.schema = header.schema;
        this.staging = new StagedChanges(publisher.folder());
        this.keys = new KeyIds(publisher, true);
        this.attributes = header.attributes;
        this.largestId = header.largestId;
    }

    /** The attributes are normalised {@link Values}. */
    public void add(long id, float[] vector, byte[] payload, Map<String, Object> values) throws IOException {
        if (!schema.accepts(vector)) {
            throw schema.refusal(vector, "the vector of id " + id);
        }
        stage(id, Bytes.NONE, vector, payload, values);
    }

    /** Gives the id that the key has, or else the next one. */
    public long add(String key, float[] vector, byte[] payload, Map<String, Object> values) throws IOException {
        byte[] encoded = Keys.encode(key);
        if (encoded.length == 0) {
            throw new IllegalArgumentException(
                    key.isEmpty() ? "a key must not be empty" : "the key holds half a surrogate pair");
        }
        if (!schema.accepts(vector)) {
            throw schema.refusal(vector, "the vector of key \"" + key + '"');
        }
        long id = keys.idOf(encoded).orElseGet(this::nextId);
        stage(id, encoded, vector, payload, values);
        return id;
    }

    public void declare(String name, AttributeType type) {
        attributes = attributes.declaring(name, type);
    }

    public AttributeSchema attributes() {
        return attributes;
    }

    public void delete(Condition condition) {
        if (staging.rows() > 0 || (!deletesAll && publisher.read(Commit::liveRows) > 0)) {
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
            keys = new KeyIds(publisher, false);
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

    int rows() {
        return staging.rows();
    }

    boolean isEmpty() {
        return staging.rows() == 0
                && staging.deletionCount() == 0
                && filterDeletions.isEmpty()
                && attributes == publisher.manifest().header.attributes
                && !deletesAll
                && queries == null
                && nsg == null
                && knn == null;
    }

    /** Whether the work of merges now running would be useless or out of date after this commit. */
    boolean outdatesMerges() {
        return deletesAll || queries != null;
    }

    /** On failure the changes are still here. */
    void commit(BuildOptions options, SegmentBudget budget) throws IOException {
        try (PendingFiles pending = publisher.newFiles();
                Buffers memory = new Buffers(publisher.folder())) {
            ResolvedChanges batch = new ResolvedChanges(staging, memory);
            budget.requireGraphs(batch.survivors.size());
            checkGivenGraph(batch, budget);
            List<SegmentView> built = new SegmentWriter(batch, schema, options, pending).writeAll(budget, nsg, knn);
            float[][] newQueries = queries;
            List<FileRef> queryFiles = newQueries == null
                    ? publisher.manifest().header.queries
                    : CalibrationQueries.store(newQueries, pending);
            Manifest.Header header =
                    new Manifest.Header(schema, largestId, StoredOptions.encode(options), queryFiles, attributes);
            List<SegmentView> added = newQueries == null
                    ? CalibrationQueries.calibrateOnStored(built, header, publisher.folder(), options.threads())
                    : built;
            publisher.publish(pending, present -> {
                List<SegmentView> parts = new ArrayList<>();
                for (SegmentView part : deletesAll ? List.<SegmentView>of() : List.of(present.parts)) {
                    part.addUnlessEmpty(
                            afterFilterDeletions(batch.deletedIn(part), part.segment, _ -> -1), pending, parts);
                }
                for (SegmentView part : added) {
                    IntUnaryOperator stagedAt = row -> batch.stagedRow(part.segment.ids.id(row));
                    part.addUnlessEmpty(afterFilterDeletions(part.deleted, part.segment, stagedAt), pending, parts);
                }
                return new CommitPublisher.State(
                        header,
                        newQueries == null
                                ? parts
                                : CalibrationQueries.calibrate(parts, newQueries, options.threads()));
            });
        }
    }

    @Override
    public void close() throws IOException {
        keys.close();
        staging.close();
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
            } else if (id > largestId) {
                keys.assign(key, id);
            }
            staging.add(id, vector, key, payload, RowRecord.encode(values, attributes));
        } catch (IOException e) {
            throw spoil(e);
        }
        largestId = Math.max(largestId, id);
    }

    private RowSet afterFilterDeletions(RowSet deleted, Segment segment, IntUnaryOperator stagedAt) {
        RowSet.Builder gone = deleted.extend();
        filterDeletions.forEach(deletion -> deletion.addTo(gone, segment, stagedAt));
        return gone.build();
    }

    private void release(long id) throws IOException {
        if (id <= largestId) {
            keys.release(id);
        }
    }

    private void checkGivenGraph(ResolvedChanges batch, SegmentBudget budget) {
        Graph given = nsg != null ? nsg : knn;
        if (given == null) {
            return;
        }
        if (!staging.ascending() || batch.survivors.size() != staging.rows()) {
            throw new IllegalArgumentException(
                    "a given graph needs rows added in ascending order of id, none replaced or deleted");
        }
        if (given.nodes() != staging.rows()) {
            throw new IllegalArgumentException(
                    "the graph has " + given.nodes() + " nodes, but " + staging.rows() + " rows were added");
        }
        budget.requireOneSegment(staging.rows());
    }

    private static void requireRoom(int changes) {
        if (changes == Integer.MAX_VALUE) {
            throw new IllegalStateException("one commit takes at most 2,147,483,647 additions and as many deletions");
        }
    }
}
