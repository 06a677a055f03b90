package io.github.nsg4j.index.flush;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.attribute.ColumnWriter;
import io.github.nsg4j.build.SegmentBuilder;
import io.github.nsg4j.index.commit.PendingFiles;
import io.github.nsg4j.index.commit.SegmentView;
import io.github.nsg4j.index.segment.IdTable;
import io.github.nsg4j.index.segment.Schema;
import io.github.nsg4j.index.segment.Segment;
import io.github.nsg4j.index.segment.StoredOptions;
import io.github.nsg4j.store.Blobs;
import io.github.nsg4j.store.Buffers;
import io.github.nsg4j.store.FileRef;
import io.github.nsg4j.store.RowList;
import io.github.nsg4j.store.SectionWriter;
import io.github.nsg4j.store.Spool;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** Builds a batch's rows into segments: the ids, keys, payloads and attributes here, the vectors and graph by the builder. */
public final class SegmentWriter {
    private final ResolvedChanges batch;
    private final Schema schema;
    private final BuildOptions options;
    private final PendingFiles pending;

    public SegmentWriter(ResolvedChanges batch, Schema schema, BuildOptions options, PendingFiles pending) {
        this.batch = batch;
        this.schema = schema;
        this.options = options;
        this.pending = pending;
    }

    /** As few segments as the budget allows, of even size. Only one segment's vectors are mapped at a time. */
    public List<SegmentView> writeAll(SegmentBudget budget, GraphSource graph) throws IOException {
        long rows = batch.survivors.size();
        boolean inPlace = rows == 0 || batch.survivors.runLength(0, (int) rows) == rows;
        long gathered = inPlace ? 0 : budget.stagingBytes(Math.min(rows, budget.segmentRows()));
        // Attributes are stored by row and again by column, and sorting them takes as much again.
        long blobs = batch.staging.keys.size() + batch.staging.payloads.size() + 3 * batch.staging.attributes.size();
        SegmentBudget.requireDisk(pending.folder(), budget.diskBytes(rows) + gathered + blobs);
        long segments = budget.segmentsFor(rows);
        List<SegmentView> parts = new ArrayList<>();
        for (long i = 0; i < segments; i++) {
            int from = (int) (rows * i / segments);
            int to = (int) (rows * (i + 1) / segments);
            BuildOptions labelled = segments == 1 ? options : labelled("segment " + (i + 1) + " of " + segments + ": ");
            FileRef file = pending.write(FileRef.Kind.SEGMENT, out -> {
                writeVectors(from, to, labelled.withMemory(budget.memory()), graph, out);
                if (graph.linksSegmentOf(to - from)) {
                    out.write(Segment.SETTINGS, StoredOptions.ofGraph(options));
                    if (!graph.isGiven()) {
                        out.write(Segment.AGE, new byte[] {(byte) graph.age()});
                    }
                }
                IdTable.write(to - from, row -> batch.id(batch.survivors.get(from + row)), out);
                if (writeBlobs(Segment.KEYS, batch.keys, batch.staging.keys.bytes(), from, to, out)) {
                    writeKeyOrder(from, to, out);
                }
                writeBlobs(Segment.PAYLOADS, batch.payloads, batch.staging.payloads.bytes(), from, to, out);
                if (writeBlobs(Segment.ATTRIBUTES, batch.attributes, batch.staging.attributes.bytes(), from, to, out)) {
                    ColumnWriter.write(
                            to - from,
                            row -> batch.attributes.get(batch.survivors.get(from + row)),
                            pending.folder(),
                            out);
                }
            });
            parts.add(SegmentView.whole(pending.open(file)));
        }
        return parts;
    }

    private BuildOptions labelled(String prefix) {
        return options.withProgress((step, done, total) -> options.progress().progress(prefix + step, done, total));
    }

    private void writeVectors(int from, int to, BuildOptions labelled, GraphSource graph, SectionWriter out)
            throws IOException {
        long rowBytes = schema.vectorBytes();
        Spool staged = batch.staging.vectors;
        try (Spool gathered = new Spool(pending.folder());
                Buffers memory = new Buffers(pending.folder())) {
            MemorySegment vectors;
            if (batch.survivors.runLength(from, to) == to - from) {
                vectors = memory.view(staged, batch.survivors.get(from) * rowBytes, (to - from) * rowBytes);
            } else {
                copyRows(from, to, staged, row -> row * rowBytes, gathered::append);
                vectors = memory.view(gathered);
            }
            if (graph.built()) {
                SegmentBuilder.write(
                        vectors,
                        to - from,
                        schema.dimension(),
                        labelled,
                        graph.nsg(),
                        graph.knn(),
                        graph.reused(),
                        pending.folder(),
                        out);
            } else {
                SegmentBuilder.writeScanned(vectors, to - from, schema.dimension(), labelled, pending.folder(), out);
            }
        }
    }

    /** Writes nothing, and says so, if none of these rows has any bytes. */
    private boolean writeBlobs(String name, Blobs blobs, Spool bytes, int from, int to, SectionWriter out)
            throws IOException {
        if (blobs.isEmpty() || IntStream.range(from, to).allMatch(i -> blobs.length(batch.survivors.get(i)) == 0)) {
            return false;
        }
        blobs.writeEnds(name, to - from, row -> batch.survivors.get(from + row), out);
        out.begin(name + Blobs.BYTES);
        copyRows(from, to, bytes, blobs::start, out::append);
        out.end();
        return true;
    }

    private void writeKeyOrder(int from, int to, SectionWriter out) throws IOException {
        RowList staged = batch.survivors;
        try (Buffers memory = new Buffers(pending.folder())) {
            RowList order = RowList.ascending(to - from)
                    .filter(row -> batch.keys.length(staged.get(from + row)) > 0, memory)
                    .sort((a, b) -> batch.keys.compare(staged.get(from + a), staged.get(from + b)), memory);
            out.begin(Segment.KEY_ORDER);
            out.append(order.memory());
            out.end();
        }
    }

    /** Copies the rows' bytes in the order of their ids, a run of neighbours at a time. */
    private void copyRows(int from, int to, Spool source, IntToLongFunction startOfRow, Spool.Sink sink)
            throws IOException {
        int at = from;
        while (at < to) {
            int first = batch.survivors.get(at);
            int run = batch.survivors.runLength(at, to);
            long start = startOfRow.applyAsLong(first);
            source.copy(start, startOfRow.applyAsLong(first + run) - start, sink);
            at += run;
        }
    }
}
