package io.github.nsg4j.live;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Graph;
import io.github.nsg4j.store.Buffers;
import io.github.nsg4j.store.FileRef;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The changes since the last commit, and how they become the next one. */
final class Transaction implements Closeable {
    private final Ledger ledger;
    private final Schema schema;
    private Staging staging;
    private long largestId;
    private boolean deletesAll;
    private @Nullable Graph nsg;
    private @Nullable Graph knn;
    private float @Nullable [][] queries;

    Transaction(Ledger ledger) {
        Manifest.Header header = ledger.manifest().header;
        this.ledger = ledger;
        this.schema = header.schema;
        this.staging = new Staging(ledger.folder());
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
        Staging dropped = staging;
        staging = new Staging(ledger.folder());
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
    void commit(BuildOptions options, Budget budget) throws IOException {
        try (Draft draft = ledger.draft();
                Buffers memory = new Buffers(ledger.folder())) {
            Batch batch = new Batch(staging, memory);
            budget.requireGraphs(batch.survivors.size());
            checkGivenGraph(batch, budget);
            List<Part> built = new SegmentWriter(batch, schema, options, draft).writeAll(budget, nsg, knn);
            float[][] newQueries = queries;
            List<FileRef> queryFiles =
                    newQueries == null ? ledger.manifest().header.queries : UserQueries.store(newQueries, draft);
            Manifest.Header header = new Manifest.Header(schema, largestId, Settings.encode(options), queryFiles);
            List<Part> added = newQueries == null
                    ? UserQueries.calibrateOnStored(built, header, ledger.folder(), options.threads())
                    : built;
            ledger.publish(draft, present -> {
                List<Part> parts = new ArrayList<>();
                for (Part part : deletesAll ? List.<Part>of() : List.of(present.parts)) {
                    part.addUnlessEmpty(batch.deletedIn(part), draft, parts);
                }
                parts.addAll(added);
                return new Ledger.State(
                        header,
                        newQueries == null ? parts : UserQueries.calibrate(parts, newQueries, options.threads()));
            });
        }
    }

    @Override
    public void close() throws IOException {
        staging.close();
    }

    private void checkGivenGraph(Batch batch, Budget budget) {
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
