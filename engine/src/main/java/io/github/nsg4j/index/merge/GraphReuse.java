package io.github.nsg4j.index.merge;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.build.merge.SourceGraph;
import io.github.nsg4j.index.commit.SegmentView;
import io.github.nsg4j.index.flush.GraphSource;
import io.github.nsg4j.index.flush.ResolvedChanges;
import java.util.List;

/** When a merge carries its sources' edges over instead of building a graph from nothing. */
final class GraphReuse {
    /** Each merge leaves some edges that no search chose, so after this many the next starts afresh. */
    static final int MOST_MERGES = 8;

    private GraphReuse() {}

    /** Whether these sources, largest first, would give as good a graph that way. */
    static boolean suits(List<SegmentView> sources, BuildOptions options) {
        long rows = sources.stream().mapToLong(SegmentView::liveRows).sum();
        // The paper's own options ask for its own steps, and its strict rule leaves no edges to spare.
        return options.relaxedRule()
                && options.hubs()
                && options.knn() == 0
                && 2L * sources.getFirst().liveRows() >= rows
                && oldest(sources) < MOST_MERGES
                && sources.stream().noneMatch(source -> source.segment.isShapedOtherwiseThan(options));
    }

    /** The memory that reading their edges takes. */
    static long residentBytes(List<SegmentView> sources) {
        return sources.stream().mapToLong(source -> source.vectors.edgeBytes()).sum();
    }

    /** For a batch that holds all their live rows, and no others. */
    static GraphSource of(List<SegmentView> sources, ResolvedChanges batch) {
        List<SourceGraph> graphs = sources.stream()
                .map(source -> new SourceGraph(
                        source.vectors.nsg(),
                        row -> source.deleted.contains(row) ? -1 : batch.stagedRow(source.segment.ids.id(row))))
                .toList();
        return GraphSource.reusing(graphs, oldest(sources) + 1);
    }

    private static int oldest(List<SegmentView> sources) {
        return sources.stream()
                .mapToInt(source -> source.segment.graphAge().orElse(MOST_MERGES))
                .max()
                .orElseThrow();
    }
}
