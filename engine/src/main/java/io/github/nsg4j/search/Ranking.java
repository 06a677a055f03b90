package io.github.nsg4j.search;

import io.github.nsg4j.graph.Precision;
import io.github.nsg4j.graph.RowMap;
import io.github.nsg4j.graph.Vectors;
import io.github.nsg4j.search.queue.Nearest;
import io.github.nsg4j.search.queue.Pool;
import io.github.nsg4j.search.queue.Scored;
import org.jspecify.annotations.Nullable;

/** The k nearest passing rows, by exact distance, among scored nodes. It reads the vectors of as few as it can. */
final class Ranking {
    private static final int TOGETHER = 32;

    private final Scorer scorer;
    private final Nearest nearest = new Nearest();
    private final long[] batch = new long[TOGETHER];
    private final int[] rowsOfBatch = new int[TOGETHER];
    private final float[] distances = new float[Scorer.AT_ONCE];
    private RowMap rowMap = RowMap.NONE;
    private @Nullable RowFilter filter;
    private int k;
    private float maxDistance;
    private long[] sorted = new long[TOGETHER];
    private long computations;

    Ranking(Scorer scorer) {
        this.scorer = scorer;
    }

    void reset(Vectors vectors, int wanted, @Nullable RowFilter rowFilter, float within) {
        rowMap = vectors.rowMap();
        filter = rowFilter;
        k = wanted;
        maxDistance = within;
        computations = 0;
        nearest.reset(k);
    }

    /** The most that a node can score and still be among the nearest, but for the errors of estimates. */
    float scoreLimit() {
        return scorer.certainLimit(Math.min(maxDistance, nearest.limit()));
    }

    /**
     * Ranks the passing nodes that a walk met.
     *
     * @param kthScore that of the k-th passing node
     * @param deviations how far off, in standard deviations, an estimate is allowed for
     */
    void takeFromWalk(Pool pool, float kthScore, float deviations) {
        if (scorer.precision() != Precision.NODE_CODES) {
            rank(pool, 0, pool.countWithin(Math.min(scorer.likelyLimit(kthScore), scoreLimit())), false);
            return;
        }
        int first = pool.countWithin(Math.min(kthScore, scoreLimit()));
        float deviation = 0;
        for (int rank = Math.max(0, first - TOGETHER / 4);
                rank < Math.min(Math.max(first, TOGETHER / 4), pool.size());
                rank++) {
            deviation = Math.max(deviation, scorer.deviation(pool.get(rank)));
        }
        // Most of those that will be read are plain from the estimates alone, and one round of reads serves them.
        first = pool.countWithin(Math.min(kthScore, scoreLimit()) + deviations * deviation / 2);
        rank(pool, 0, first, false);
        rankOn(pool, first, deviations * deviation, false);
    }

    /** Ranks what a scan has kept: nodes, or single passing rows. None scores more than it should. */
    void takeFromScan(Pool pool, boolean areRows) {
        int first = endOfThoseWithin(scoreLimit(), pool, 0, k);
        rank(pool, 0, first, areRows);
        rankOn(pool, first, 0, areRows);
    }

    /** Goes on, best first, for as long as a score is within the slack of the limit, which falls on the way. */
    private void rankOn(Pool pool, int from, float slack, boolean areRows) {
        for (int rank = from, end; ; rank = end) {
            end = endOfThoseWithin(scoreLimit() + slack, pool, rank, rank + TOGETHER);
            if (end == rank) {
                return;
            }
            rank(pool, rank, end, areRows);
        }
    }

    /** Looks no further than a rank, as the pool sorts all that is looked at. */
    private static int endOfThoseWithin(float limit, Pool pool, int from, int to) {
        int end = from;
        while (end < Math.min(to, pool.size()) && pool.score(end) <= limit) {
            end++;
        }
        return end;
    }

    private void rank(Pool pool, int from, int to, boolean areRows) {
        long[] best = pool.best(to);
        for (int rank = from + 1; rank <= to; ) {
            int count = 0;
            for (; rank <= to && count < TOGETHER; rank++) {
                int index = Scored.index(best[rank]);
                rowsOfBatch[count] = index;
                batch[count] = areRows ? Scored.withIndex(best[rank], rowMap.node(index)) : best[rank];
                count += areRows || RowFilter.acceptsAny(filter, rowMap, index) ? 1 : 0;
            }
            computations += scorer.scoresAreDistances() ? 0 : count;
            scorer.fetchExact(batch, 0, count);
            offer(batch, count, areRows ? rowsOfBatch : null);
        }
    }

    /** Ranks the given row of each of at most {@link Scorer#AT_ONCE} nodes, or else all its passing rows. */
    void offer(long[] nodes, int count, int @Nullable [] rows) {
        for (int i = 0; i < count; i++) {
            distances[i] = scorer.distance(nodes[i]);
        }
        for (int i = 0; i < count; i++) {
            if (rows == null) {
                offerRows(Scored.index(nodes[i]), distances[i]);
            } else {
                offer(rows[i], distances[i]);
            }
        }
    }

    private void offerRows(int node, float distance) {
        RowFilter rows = filter;
        for (int position = rowMap.start(node), end = rowMap.end(node); position < end; position++) {
            int row = rowMap.rowAt(position);
            // Rows ascend and ties go to the smaller, so once one is refused the rest would be too.
            if ((rows == null || rows.accepts(row)) && !offer(row, distance)) {
                return;
            }
        }
    }

    private boolean offer(int row, float distance) {
        return distance <= maxDistance && nearest.offer(Scored.of(distance, row));
    }

    /** Sorts the rows, and returns how many there are. */
    int finish() {
        int count = nearest.size();
        if (sorted.length < count) {
            sorted = new long[count];
        }
        for (int rank = count - 1; rank >= 0; rank--) {
            sorted[rank] = nearest.removeGreatest();
        }
        return count;
    }

    /** A {@link Scored} row. */
    long get(int rank) {
        return sorted[rank];
    }

    void leave() {
        rowMap = RowMap.NONE;
        filter = null;
    }

    long computations() {
        return computations;
    }
}
