package io.github.nsg4j.index.merge;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.index.commit.CalibrationQueries;
import io.github.nsg4j.index.commit.Commit;
import io.github.nsg4j.index.commit.CommitPublisher;
import io.github.nsg4j.index.commit.IdCursor;
import io.github.nsg4j.index.commit.Manifest;
import io.github.nsg4j.index.commit.PendingFiles;
import io.github.nsg4j.index.commit.SegmentView;
import io.github.nsg4j.index.commit.WriterEvent;
import io.github.nsg4j.index.flush.GraphSource;
import io.github.nsg4j.index.flush.ResolvedChanges;
import io.github.nsg4j.index.flush.SegmentBudget;
import io.github.nsg4j.index.flush.SegmentWriter;
import io.github.nsg4j.index.flush.StagedChanges;
import io.github.nsg4j.index.segment.Interrupts;
import io.github.nsg4j.index.segment.RowSet;
import io.github.nsg4j.index.segment.Segment;
import io.github.nsg4j.index.segment.StoredOptions;
import io.github.nsg4j.store.Buffers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rebuilds the live rows of some committed segments into new ones. It reads nothing uncommitted, and when it publishes
 * it applies the deletions that were committed meanwhile.
 */
public final class Merge implements AutoCloseable {
    private static final long BYTES_BETWEEN_UNLOADS = 16 << 20;

    public final List<SegmentView> sources;
    public final long rows;
    private final Manifest.Header header;
    private final boolean reusesGraphs;

    /** Builds from nothing. Keeps the sources open until it is closed. */
    public Merge(List<SegmentView> sources, Manifest.Header header) {
        this(sources, header, false);
    }

    /** One that reuses graphs must give one segment. */
    Merge(List<SegmentView> sources, Manifest.Header header, boolean reusesGraphs) {
        this.reusesGraphs = reusesGraphs;
        this.sources = sources;
        this.header = header;
        this.rows = sources.stream().mapToLong(SegmentView::liveRows).sum();
        sources.forEach(source -> source.segment.retain());
    }

    public void run(CommitPublisher publisher, BuildOptions options, SegmentBudget budget) throws IOException {
        SegmentBudget.requireDisk(
                publisher.folder(), budget.stagingBytes(Math.min(rows, budget.segmentRows())) + budget.diskBytes(rows));
        try (WriterEvent event = WriterEvent.merge(publisher.folder());
                PendingFiles pending = publisher.newFiles()) {
            List<SegmentView> built = CalibrationQueries.calibrateOnStored(
                    build(pending, options, budget), header, publisher.folder(), options.threads());
            long generation = publisher.publish(pending, present -> {
                Manifest.Header now = present.manifest.header;
                Manifest.Header next = new Manifest.Header(
                        now.schema, now.largestId, StoredOptions.encode(options), now.queries, now.attributes);
                return new CommitPublisher.State(next, replaceSources(present, built, pending));
            });
            event.published(rows, pending.bytes(), generation);
        } catch (IOException e) {
            publisher.failed(e);
            throw e;
        }
    }

    /** The memory that it takes. */
    long workingBytes(SegmentBudget budget) {
        return budget.workingBytes(rows) + (reusesGraphs ? GraphReuse.residentBytes(sources) : 0);
    }

    /** Whether it is one of the quick merges, which take only scanned segments. */
    boolean isQuick() {
        return sources.getFirst().isScanned();
    }

    /** Whether this part's segment is one of the sources, whatever has been deleted from it since. */
    boolean rebuilds(SegmentView part) {
        return sources.stream().anyMatch(source -> source.segment == part.segment);
    }

    @Override
    public void close() {
        sources.forEach(source -> source.segment.release());
    }

    /** Stages one segment's rows at a time, so neither the memory nor the extra disk grows with the index. */
    private List<SegmentView> build(PendingFiles pending, BuildOptions options, SegmentBudget budget)
            throws IOException {
        for (SegmentView source : sources) {
            Interrupts.check();
            source.segment.verifyChecksums(true);
        }
        List<SegmentView> built = new ArrayList<>();
        IdCursor cursor = new IdCursor(sources);
        long left = rows;
        for (long segments = budget.segmentsFor(rows); segments > 0; segments--) {
            try (StagedChanges staging = new StagedChanges(pending.folder());
                    Buffers memory = new Buffers(pending.folder())) {
                stage(cursor, left / segments, staging);
                left -= staging.rows();
                ResolvedChanges batch = new ResolvedChanges(staging, memory);
                built.addAll(new SegmentWriter(batch, header.schema, options, pending)
                        .writeAll(budget, reusesGraphs ? GraphReuse.of(sources, batch) : GraphSource.NEW));
            }
        }
        return built;
    }

    private void stage(IdCursor cursor, long count, StagedChanges staging) throws IOException {
        float[] vector = new float[header.schema.dimension()];
        long resident = 0;
        while (staging.rows() < count && cursor.next()) {
            Segment segment = cursor.segment();
            int row = cursor.row();
            byte[] payload = segment.payload(row);
            byte[] attributes = segment.attributeRecord(row);
            staging.add(cursor.id(), segment.vector(row, vector), segment.key(row), payload, attributes);
            resident += header.schema.vectorBytes() + payload.length + attributes.length;
            if (resident > BYTES_BETWEEN_UNLOADS || staging.rows() == count) {
                Interrupts.check();
                sources.forEach(source -> source.segment.file.unload());
                resident = 0;
            }
        }
    }

    private List<SegmentView> replaceSources(Commit present, List<SegmentView> built, PendingFiles pending)
            throws IOException {
        List<SegmentView> parts = new ArrayList<>(List.of(present.parts));
        parts.removeIf(this::rebuilds);
        for (SegmentView part : built) {
            RowSet.Builder gone = part.deleted.extend();
            for (SegmentView source : sources) {
                deletedSince(source, present)
                        .forEach(row -> gone.add(part.segment.ids.row(source.segment.ids.id(row))));
            }
            part.addUnlessEmpty(gone.build(), pending, parts);
        }
        return parts;
    }

    /** A source that is no longer listed has lost all its rows. */
    private static IntStream deletedSince(SegmentView source, Commit present) {
        SegmentView now = present.partOf(source.segment);
        return now == null
                ? IntStream.range(0, source.segment.rows()).filter(row -> !source.deleted.contains(row))
                : IntStream.of(now.deleted.since(source.deleted));
    }
}
