package io.github.nsg4j.index.merge;

import io.github.nsg4j.index.commit.RowCounts;
import io.github.nsg4j.index.flush.SegmentBudget;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Chooses segments to merge. A small graph costs nearly as much to search as a large one, so there are at most three,
 * apart from those as large as the memory budget allows. Their sizes fall geometrically, which bounds how often a row
 * is rebuilt. A segment with a quarter of its rows deleted is rebuilt, which bounds the disk.
 */
final class MergePolicy {
    private static final int GRAPHS = 3;
    private static final int LEAST_SIZE_RATIO = 4;
    private static final int SCANNED_SEGMENTS = 8;

    private MergePolicy() {}

    /** The segments to merge next, with at most {@code mostRows} live rows in all; none if they are fine as they are. */
    static <T extends RowCounts> List<T> choose(List<T> segments, int segmentRows, long mostRows) {
        List<T> open = new ArrayList<>(segments);
        open.removeIf(segment -> 2L * segment.liveRows() >= segmentRows && !isWorn(segment));
        open.sort(Comparator.comparingInt(segment -> -segment.liveRows()));
        long remaining = open.stream().mapToLong(RowCounts::liveRows).sum();
        int graphs = 0;
        for (int i = 0; i < open.size(); i++) {
            T head = open.get(i);
            long smaller = remaining - head.liveRows();
            if (remaining <= mostRows) {
                boolean isGraph = head.liveRows() + head.deletedRows() >= SegmentBudget.GRAPH_ROWS;
                boolean due = isGraph
                        ? smaller * sizeRatio(head.liveRows(), GRAPHS - graphs++) >= head.liveRows()
                        : remaining >= SegmentBudget.GRAPH_ROWS
                                || (open.size() - i >= SCANNED_SEGMENTS && smaller >= head.liveRows());
                if (due || isWorn(head)) {
                    return untilFull(open.subList(i, open.size()), segmentRows);
                }
            }
            remaining = smaller;
        }
        return List.of();
    }

    private static boolean isWorn(RowCounts segment) {
        return 3L * segment.deletedRows() >= segment.liveRows();
    }

    /** How many times larger a graph must be than all smaller segments, with this many graphs left to place. */
    private static double sizeRatio(int rows, int graphsLeft) {
        return Math.max(
                LEAST_SIZE_RATIO, Math.pow((double) rows / SegmentBudget.GRAPH_ROWS, 1.0 / Math.max(1, graphsLeft)));
    }

    private static <T extends RowCounts> List<T> untilFull(List<T> segments, int segmentRows) {
        int count = 0;
        for (long rows = 0; count < segments.size() && rows < segmentRows; count++) {
            rows += segments.get(count).liveRows();
        }
        return List.copyOf(segments.subList(0, count));
    }
}
