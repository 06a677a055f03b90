package io.github.nsg4j.index.write;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Graph;
import io.github.nsg4j.index.commit.CalibrationQueries;
import io.github.nsg4j.index.commit.CommitPublisher;
import io.github.nsg4j.index.commit.Manifest;
import io.github.nsg4j.index.commit.PendingFiles;
import io.github.nsg4j.index.commit.SegmentView;
import io.github.nsg4j.index.commit.WriterEvent;
import io.github.nsg4j.index.flush.GraphSource;
import io.github.nsg4j.index.flush.ResolvedChanges;
import io.github.nsg4j.index.flush.SegmentBudget;
import io.github.nsg4j.index.flush.SegmentWriter;
import io.github.nsg4j.index.segment.RowSet;
import io.github.nsg4j.index.segment.Segment;
import io.github.nsg4j.index.segment.StoredOptions;
import io.github.nsg4j.store.Buffers;
import io.github.nsg4j.store.FileRef;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** One try at making sealed transactions the next commit. Their files are written first, and then published in one step. */
final class CommitBuilder {
    private final CommitPublisher publisher;
    private final BuildOptions options;
    private final SegmentBudget budget;
    private final List<Step> steps = new ArrayList<>();
    private Manifest.Header header;

    /** What one transaction makes of the segments before it. */
    @FunctionalInterface
    private interface Step {
        List<SegmentView> apply(List<SegmentView> before) throws IOException;
    }

    CommitBuilder(CommitPublisher publisher, BuildOptions options, SegmentBudget budget) {
        this.publisher = publisher;
        this.options = options;
        this.budget = budget;
        this.header = publisher.manifest().header;
    }

    /** Only a bulk commit builds graphs. On failure the transactions are as they were. */
    void commit(Transaction last, boolean bulk) throws IOException {
        try (WriterEvent event = WriterEvent.commit(publisher.folder());
                PendingFiles pending = publisher.newFiles();
                Buffers memory = new Buffers(publisher.folder())) {
            for (Transaction changes : last.chain()) {
                write(changes, new ResolvedChanges(changes.staging, memory), bulk, pending);
            }
            long generation = publisher.publish(pending, present -> {
                List<SegmentView> parts = List.of(present.parts);
                for (Step step : steps) {
                    parts = step.apply(parts);
                }
                return new CommitPublisher.State(header, parts);
            });
            event.published(last.rows(), pending.bytes(), generation);
        }
    }

    private void write(Transaction changes, ResolvedChanges batch, boolean bulk, PendingFiles pending)
            throws IOException {
        budget.requireGraphs(batch.survivors.size());
        List<SegmentView> built = new SegmentWriter(batch, header.schema, options, pending)
                .writeAll(budget, graphSource(changes, batch, bulk));
        float[][] queries = changes.queries;
        List<FileRef> queryFiles = queries == null ? header.queries : CalibrationQueries.store(queries, pending);
        header = new Manifest.Header(
                header.schema, changes.largestId, StoredOptions.encode(options), queryFiles, changes.attributes());
        List<SegmentView> added = queries == null
                ? CalibrationQueries.calibrateOnStored(built, header, publisher.folder(), options.threads())
                : built;
        steps.add(before -> {
            List<SegmentView> parts = new ArrayList<>();
            for (SegmentView part : changes.deletesAll ? List.<SegmentView>of() : before) {
                part.addUnlessEmpty(
                        afterFilterDeletions(changes, batch.deletedIn(part), part.segment, _ -> -1), pending, parts);
            }
            for (SegmentView part : added) {
                IntUnaryOperator stagedAt = row -> batch.stagedRow(part.segment.ids.id(row));
                part.addUnlessEmpty(
                        afterFilterDeletions(changes, part.deleted, part.segment, stagedAt), pending, parts);
            }
            return queries == null ? parts : CalibrationQueries.calibrate(parts, queries, options.threads());
        });
    }

    private static RowSet afterFilterDeletions(
            Transaction changes, RowSet deleted, Segment segment, IntUnaryOperator stagedAt) {
        RowSet.Builder gone = deleted.extend();
        changes.filterDeletions.forEach(deletion -> deletion.addTo(gone, segment, stagedAt));
        return gone.build();
    }

    private GraphSource graphSource(Transaction changes, ResolvedChanges batch, boolean bulk) {
        Graph given = changes.nsg != null ? changes.nsg : changes.knn;
        if (given == null) {
            return bulk ? GraphSource.NEW : GraphSource.LATER;
        }
        int rows = changes.staging.rows();
        if (!changes.staging.ascending() || batch.survivors.size() != rows) {
            throw new IllegalArgumentException(
                    "a given graph needs rows added in ascending order of id, none replaced or deleted");
        }
        if (given.nodes() != rows) {
            throw new IllegalArgumentException(
                    "the graph has " + given.nodes() + " nodes, but " + rows + " rows were added");
        }
        budget.requireOneSegment(rows);
        return GraphSource.given(changes.nsg, changes.knn);
    }
}
