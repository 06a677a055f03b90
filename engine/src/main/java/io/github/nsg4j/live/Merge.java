package io.github.nsg4j.live;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.store.Buffers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rebuilds the live rows of some committed segments into new ones. It reads nothing uncommitted, and when it publishes
 * it applies the deletions that were committed meanwhile.
 */
final class Merge implements AutoCloseable {
    private static final long BYTES_BETWEEN_UNLOADS = 16 << 20;

    final List<Part> sources;
    final long rows;
    private final Manifest.Header header;

    /** Keeps the sources open until it is closed. */
    Merge(List<Part> sources, Manifest.Header header) {
        this.sources = sources;
        this.header = header;
        this.rows = sources.stream().mapToLong(Part::liveRows).sum();
        sources.forEach(source -> source.segment.retain());
    }

    void run(Ledger ledger, BuildOptions options, Budget budget) throws IOException {
        Budget.requireDisk(
                ledger.folder(), budget.stagingBytes(Math.min(rows, budget.segmentRows())) + budget.diskBytes(rows));
        try (Draft draft = ledger.draft()) {
            List<Part> built = UserQueries.calibrateOnStored(
                    build(draft, options, budget), header, ledger.folder(), options.threads());
            ledger.publish(draft, present -> {
                Manifest.Header now = present.manifest.header;
                Manifest.Header next =
                        new Manifest.Header(now.schema, now.largestId, Settings.encode(options), now.queries);
                return new Ledger.State(next, replaceSources(present, built, draft));
            });
        } catch (IOException e) {
            ledger.failed(e);
            throw e;
        }
    }

    /** Whether this part's segment is one of the sources, whatever has been deleted from it since. */
    boolean rebuilds(Part part) {
        return sources.stream().anyMatch(source -> source.segment == part.segment);
    }

    @Override
    public void close() {
        sources.forEach(source -> source.segment.release());
    }

    /** Stages one segment's rows at a time, so neither the memory nor the extra disk grows with the index. */
    private List<Part> build(Draft draft, BuildOptions options, Budget budget) throws IOException {
        for (Part source : sources) {
            Interrupts.check();
            source.segment.verifyChecksums(true);
        }
        List<Part> built = new ArrayList<>();
        IdCursor cursor = new IdCursor(sources);
        long left = rows;
        for (long segments = budget.segmentsFor(rows); segments > 0; segments--) {
            try (Staging staging = new Staging(draft.folder());
                    Buffers memory = new Buffers(draft.folder())) {
                stage(cursor, left / segments, staging);
                left -= staging.rows();
                built.addAll(new SegmentWriter(new Batch(staging, memory), header.schema, options, draft)
                        .writeAll(budget, null, null));
            }
        }
        return built;
    }

    private void stage(IdCursor cursor, long count, Staging staging) throws IOException {
        float[] vector = new float[header.schema.dimension()];
        long resident = 0;
        while (staging.rows() < count && cursor.next()) {
            Segment segment = cursor.segment();
            int row = cursor.row();
            byte[] payload = segment.payload(row);
            staging.add(cursor.id(), segment.vector(row, vector), segment.key(row), payload);
            resident += header.schema.vectorBytes() + payload.length;
            if (resident > BYTES_BETWEEN_UNLOADS || staging.rows() == count) {
                Interrupts.check();
                sources.forEach(source -> source.segment.file.unload());
                resident = 0;
            }
        }
    }

    private List<Part> replaceSources(Commit present, List<Part> built, Draft draft) throws IOException {
        List<Part> parts = new ArrayList<>(List.of(present.parts));
        parts.removeIf(this::rebuilds);
        for (Part part : built) {
            RowSet.Builder gone = part.deleted.extend();
            for (Part source : sources) {
                deletedSince(source, present)
                        .forEach(row -> gone.add(part.segment.ids.row(source.segment.ids.id(row))));
            }
            part.addUnlessEmpty(gone.build(), draft, parts);
        }
        return parts;
    }

    /** A source that is no longer listed has lost all its rows. */
    private static IntStream deletedSince(Part source, Commit present) {
        Part now = present.partOf(source.segment);
        return now == null
                ? IntStream.range(0, source.segment.rows()).filter(row -> !source.deleted.contains(row))
                : IntStream.of(now.deleted.since(source.deleted));
    }
}
