package io.github.nsg4j.index.write;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Graph;
import io.github.nsg4j.index.commit.CalibrationQueries;
import io.github.nsg4j.index.commit.CommitPublisher;
import io.github.nsg4j.index.commit.Manifest;
import io.github.nsg4j.index.commit.PendingFiles;
import io.github.nsg4j.index.commit.SegmentView;
import io.github.nsg4j.index.flush.ResolvedChanges;
import io.github.nsg4j.index.flush.SegmentBudget;
import io.github.nsg4j.index.flush.SegmentWriter;
import io.github.nsg4j.index.flush.StagedChanges;
import io.github.nsg4j.index.segment.Schema;
import io.github.nsg4j.index.segment.StoredOptions;
import io.github.nsg4j.store.Buffers;
import io.github.nsg4j.store.FileRef;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The changes since the last commit, and how they become the next one. */
final class Transaction implements Closeable {
    private final CommitPublisher publisher;
    private final Schema schema;
    private StagedChanges staging;
    private long largestId;
    private boolean deletesAll;
    private @Nullable Graph nsg;
    private @Nullable Graph knn;
    private float @Nullable [][] queries;

    Transaction(CommitPublisher publisher) {
        Manifest.Header header = publisher.manifest().header;
        this.publisher = publisher;
        this.schema = header.schema;
        this.staging = new StagedChanges(publisher.folder());
        this.largestId = header.largestId;
    }

    void add(long id, float[] vector, byte[] key, byte[] payload) throws IOException {
        requireRoom(staging.rows());
        staging.add(id, vector, key, payload);
        largestId = Math.max(largestId, id);
    }

    void delete(long id, byte[] key) throws IOException {
        requireRoom(staging.deletionCount());
        staging.delete(id, key);
    }

    void deleteAll() throws IOException {
        StagedChanges dropped = staging;
        staging = new StagedChanges(publisher.folder());
        deletesAll = true;
        dropped.close();
    }

    void useGraph(Graph graph) {
        nsg = graph;
        knn = null;
    }

    void useKnnGraph(Graph graph) {
        nsg = null;
        knn = graph;
    }

    void recalibrate(float[][] copies) {
        queries = copies;
    }

    long nextId() {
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
            Manifest.Header header = new Manifest.Header(schema, largestId, StoredOptions.encode(options), queryFiles);
            List<SegmentView> added = newQueries == null
                    ? CalibrationQueries.calibrateOnStored(built, header, publisher.folder(), options.threads())
                    : built;
            publisher.publish(pending, present -> {
                List<SegmentView> parts = new ArrayList<>();
                for (SegmentView part : deletesAll ? List.<SegmentView>of() : List.of(present.parts)) {
                    part.addUnlessEmpty(batch.deletedIn(part), pending, parts);
                }
                parts.addAll(added);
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
        staging.close();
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
