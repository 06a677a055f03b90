package io.github.nsg4j.index.read;

import io.github.nsg4j.CorruptIndexException;
import io.github.nsg4j.Graph;
import io.github.nsg4j.IndexInfo;
import io.github.nsg4j.build.SegmentBuilder;
import io.github.nsg4j.index.commit.Commit;
import io.github.nsg4j.index.commit.IdCursor;
import io.github.nsg4j.index.commit.Manifest;
import io.github.nsg4j.index.commit.SegmentView;
import io.github.nsg4j.index.segment.Corruption;
import io.github.nsg4j.index.segment.Schema;
import io.github.nsg4j.index.segment.Segment;
import io.github.nsg4j.search.VectorIndex;
import io.github.nsg4j.store.FileRef;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;

/** Questions about a whole index, which are asked rarely and may read all of it. */
public final class Inspection {
    private Inspection() {}

    /** Sizes and graph statistics. */
    public static IndexInfo info(IndexView view) {
        List<IndexInfo.Segment> segments = new ArrayList<>();
        long bytes = 0;
        for (Commit shard : view.shards) {
            bytes += shard.manifest.bytes() + shard.manifest.ownBytes();
            for (SegmentView part : shard.parts) {
                segments.add(part.segment.read(() -> describe(part)));
            }
        }
        Schema schema = view.schema();
        return new IndexInfo(view.size(), schema.dimension(), schema.metric(), bytes, VectorIndex.kernel(), segments);
    }

    /** Checks every byte of every file, each graph, and that no id is live twice in a shard. */
    public static void verify(IndexView view) {
        for (Commit shard : view.shards) {
            for (SegmentView part : shard.parts) {
                part.segment.verify();
            }
            verifyUnmappedFiles(shard);
            IdCursor rows = new IdCursor(List.of(shard.parts));
            OptionalLong previous = OptionalLong.empty();
            for (; rows.next(); previous = OptionalLong.of(rows.id())) {
                if (previous.isPresent() && previous.getAsLong() == rows.id()) {
                    throw new CorruptIndexException(
                            rows.segment().file.path(), "id " + rows.id() + " is in another segment too", null);
                }
            }
        }
    }

    /** The graph of an index that is one segment without deletions. */
    public static Graph graph(IndexView view) {
        if (view.parts.length != 1 || view.parts[0].deleted.size() > 0) {
            throw new IllegalStateException(
                    view.parts.length == 0
                            ? "the index is empty, so it has no graph"
                            : "the index is not one segment without deletions: compact it first");
        }
        Segment segment = view.parts[0].segment;
        if (!segment.vectors.hasGraph()) {
            throw new IllegalStateException("the index has no graph: with under "
                    + SegmentBuilder.LEAST_ROWS_FOR_A_GRAPH + " rows, it is searched by scanning");
        }
        Graph graph = segment.read(segment.vectors::graph);
        return new GuardedGraph(segment, graph, graph.nodes(), graph.navigatingNode());
    }

    /** The share of sampled nodes that link to their nearest neighbour, over the segments that have a graph. */
    public static double nearestNeighbourShare(IndexView view, int samples) {
        if (samples < 1) {
            throw new IllegalArgumentException("there must be at least one sample, not " + samples);
        }
        List<Segment> graphs = new ArrayList<>();
        double rows = 0;
        for (SegmentView part : view.parts) {
            if (part.vectors.hasGraph()) {
                graphs.add(part.segment);
                rows += part.segment.rows();
            }
        }
        double linked = 0;
        for (Segment segment : graphs) {
            int share = (int) Math.ceil(samples * (segment.rows() / rows));
            linked += segment.rows() * segment.read(() -> SegmentBuilder.nearestNeighbourShare(segment.vectors, share));
        }
        return graphs.isEmpty() ? 1 : linked / rows;
    }

    private static IndexInfo.Segment describe(SegmentView part) {
        VectorIndex vectors = part.vectors;
        return new IndexInfo.Segment(
                part.entry.file.name(),
                part.segment.rows(),
                part.deleted.size(),
                part.entry.file.size(),
                vectors.edgeBytes(),
                vectors.scorer(),
                vectors.averageDegree(),
                vectors.maxDegree(),
                vectors.graphRecall(),
                vectors.residentBytes());
    }

    /** Small files were read at open, so damage done to them since shows only on the disk. */
    private static void verifyUnmappedFiles(Commit shard) {
        Set<FileRef> mapped = new HashSet<>();
        for (SegmentView part : shard.parts) {
            if (part.segment.file.isMapped()) {
                mapped.add(part.entry.file);
            }
        }
        try {
            List<FileRef> stillListed = Manifest.read(shard.folder).files();
            stillListed.retainAll(shard.manifest.files());
            for (FileRef file : stillListed) {
                verifyOnDisk(shard.folder, file, mapped.contains(file));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private static void verifyOnDisk(Path folder, FileRef file, boolean alreadyRead) throws IOException {
        try {
            if (!alreadyRead || Files.notExists(folder.resolve(file.name()))) {
                Corruption.openVerified(folder, file).close();
            }
        } catch (NoSuchFileException e) {
            // A commit may have dropped it a moment ago.
            if (Manifest.read(folder).files().contains(file)) {
                throw Corruption.missing(folder, e);
            }
        }
    }

    /** Keeps its segment mapped during each call, and refuses calls once nothing else does. */
    private record GuardedGraph(Segment segment, Graph graph, int nodes, int navigatingNode) implements Graph {
        @Override
        public int[] neighbours(int node) {
            Objects.checkIndex(node, nodes);
            segment.retain();
            try {
                return segment.read(() -> graph.neighbours(node));
            } finally {
                segment.release();
            }
        }
    }
}
