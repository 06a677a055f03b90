package io.github.nsg4j.index.merge;

import io.github.nsg4j.index.commit.RowCounts;
import io.github.nsg4j.index.flush.SegmentBudget;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Chooses segments to merge. Those of at least half the size that the memory budget allows are <em>full</em>, and are left
 * out of what follows.
 *
 * <ul>
 *   <li>Scanned segments merge only with each other, so that none waits for a long rebuild. Fewer than eight stay, and
 *       they become a graph as soon as they have the rows for one.
 *   <li>A small graph costs nearly as much to search as a large one, so at most three stay. Their sizes fall
 *       geometrically, which bounds how often a row is rebuilt.
 *   <li>A segment with a quarter of its rows deleted is rebuilt, full or not, which bounds the disk.
 * </ul>
 *
 * @param segmentRows the most rows that a merge can give one segment
 */
record MergePolicy(int segmentRows) {
    /** With this many segments, a commit waits rather than add another. */
    static final int MOST_SEGMENTS = 16;

    /** Likewise with this many scanned rows: those that are becoming a graph, and as many again. */
    static final int MOST_SCANNED_ROWS = 2 * SegmentBudget.GRAPH_ROWS;

    /** Scanning this many rows until a merge came to them would slow searches many times over. */
    private static final int BULK_ROWS = 5 * SegmentBudget.GRAPH_ROWS;

    private static final int GRAPHS = 3;
    private static final int LEAST_GRAPH_RATIO = 4;
    private static final int SCANNED_SEGMENTS = 8;

    /** Eight scanned segments that each have over twice the rows of all smaller ones have enough for a graph. */
    private static final int SCANNED_RATIO = 2;

    /** The segments to merge next, or none. Graphs are chosen only with at most so many live rows in all. */
    <T extends RowCounts> List<T> choose(List<T> segments, long mostGraphRows) {
        List<T> scanned = new ArrayList<>();
        List<T> graphs = new ArrayList<>();
        segments.stream()
                .filter(segment -> !isFull(segment.liveRows()) || isWorn(segment))
                .sorted(Comparator.comparingInt(segment -> -segment.liveRows()))
                .forEach(segment -> (segment.isScanned() ? scanned : graphs).add(segment));
        List<T> chosen = chooseScanned(scanned);
        return untilFull(chosen.isEmpty() ? chooseGraphs(graphs, mostGraphRows) : chosen);
    }

    /** Whether searches would suffer from another commit before merges have caught up. */
    boolean isCrowded(List<? extends RowCounts> segments) {
        List<? extends RowCounts> open =
                segments.stream().filter(segment -> !isFull(segment.liveRows())).toList();
        return open.size() >= MOST_SEGMENTS
                || liveRows(open.stream().filter(RowCounts::isScanned).toList()) >= MOST_SCANNED_ROWS;
    }

    /** Whether a commit of this many rows should build their graph itself. */
    boolean isBulk(long rows) {
        return rows >= BULK_ROWS || isFull(rows);
    }

    private static <T extends RowCounts> List<T> chooseScanned(List<T> scanned) {
        long smaller = liveRows(scanned);
        if (smaller >= SegmentBudget.GRAPH_ROWS) {
            return scanned;
        }
        for (int i = 0; i < scanned.size(); i++) {
            T head = scanned.get(i);
            smaller -= head.liveRows();
            if (isWorn(head) || (scanned.size() >= SCANNED_SEGMENTS && smaller * SCANNED_RATIO >= head.liveRows())) {
                return scanned.subList(i, scanned.size());
            }
        }
        return List.of();
    }

    private static <T extends RowCounts> List<T> chooseGraphs(List<T> graphs, long mostRows) {
        long smaller = liveRows(graphs);
        int placesLeft = GRAPHS;
        for (int i = 0; i < graphs.size(); i++) {
            T head = graphs.get(i);
            boolean allowed = smaller <= mostRows;
            smaller -= head.liveRows();
            if (allowed && (isWorn(head) || (smaller > 0 && isOutgrown(head.liveRows(), smaller, placesLeft--)))) {
                return graphs.subList(i, graphs.size());
            }
        }
        return List.of();
    }

    /** Whether the smaller graphs are too large to stand beside this one, with so many places for it and them. */
    private static boolean isOutgrown(int rows, long smaller, int places) {
        double evenRatio = Math.pow((double) rows / SegmentBudget.GRAPH_ROWS, 1.0 / places);
        return places == 1 || smaller * Math.max(LEAST_GRAPH_RATIO, evenRatio) >= rows;
    }

    private boolean isFull(long rows) {
        return 2 * rows >= segmentRows;
    }

    private static boolean isWorn(RowCounts segment) {
        return 3L * segment.deletedRows() >= segment.liveRows();
    }

    private static long liveRows(List<? extends RowCounts> segments) {
        return segments.stream().mapToLong(RowCounts::liveRows).sum();
    }

    private <T extends RowCounts> List<T> untilFull(List<T> segments) {
        int count = 0;
        for (long rows = 0; count < segments.size() && rows < segmentRows; count++) {
            rows += segments.get(count).liveRows();
        }
        return List.copyOf(segments.subList(0, count));
    }
}
