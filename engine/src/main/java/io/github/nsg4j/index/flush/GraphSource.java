package io.github.nsg4j.index.flush;

import io.github.nsg4j.Graph;
import io.github.nsg4j.build.merge.SourceGraph;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a new segment's graph comes from.
 *
 * @param built whether it gets one now
 * @param nsg the user's graph, to keep
 * @param knn the user's kNN graph, to start from
 * @param reused the merged graphs, largest first, if their edges are carried over
 * @param age through how many merges, this one included, edges will have been carried
 */
public record GraphSource(
        boolean built, @Nullable Graph nsg, @Nullable Graph knn, List<SourceGraph> reused, int age) {
    /** None: it is scanned until a merge gives it one. */
    public static final GraphSource LATER = new GraphSource(false, null, null, List.of(), 0);

    /** One built from nothing, if it has rows enough. */
    public static final GraphSource NEW = given(null, null);

    public static GraphSource given(@Nullable Graph nsg, @Nullable Graph knn) {
        return new GraphSource(true, nsg, knn, List.of(), 0);
    }

    public static GraphSource reusing(List<SourceGraph> reused, int age) {
        return new GraphSource(true, null, null, reused, age);
    }

    boolean isGiven() {
        return nsg != null || knn != null;
    }

    boolean linksSegmentOf(int rows) {
        return built && (rows >= SegmentBudget.GRAPH_ROWS || isGiven());
    }
}
