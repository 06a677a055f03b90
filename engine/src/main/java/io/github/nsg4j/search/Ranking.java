package io.github.nsg4j.search;

import io.github.nsg4j.graph.Precision;
import io.github.nsg4j.graph.RowMap;
import io.github.nsg4j.graph.Vectors;
import io.github.nsg4j.search.queue.Nearest;
import io.github.nsg4j.search.queue.Pool;
import io.github.nsg4j.search.queue.Scored;
import org.jspecify.annotations.Nullable;

/** The k nearest passing rows, by exact distance, among the nodes that a walk met or a scan passes. */
final class Ranking {
    private static final int TOGETHER = 32;
    private static final float DENSE = 0.4f;

    private final Scorer scorer;
    private final Deadline deadline;
    private final Nearest nearest = new Nearest();
    private final long[] batch = new long[TOGETHER];
    private final float[] distances = new float[TOGETHER];
    private final int[] passingRows = new int[TOGETHER];
    private RowMap rowMap = RowMap.NONE;
    private @Nullable RowFilter filter;
    private boolean hasBytes;
    private float maxDistance;
    private float scoreLimit;
    private long[] sorted = new long[TOGETHER];
    private long computations;

    Ranking(Scorer scorer, Deadline deadline) {
        this.deadline = deadline;
        this.scorer = scorer;
    }

    void reset(Vectors vectors, int k, @Nullable RowFilter rowFilter, float within) {
        rowMap = vectors.rowMap();
        hasBytes = vectors.hasBytes();
        filter = rowFilter;
        maxDistance = within;
        scoreLimit = scorer.certainLimit(within);
        computations = 0;
        nearest.reset(k);
    }

    /** Ranks the passing nodes that may be as near as one with this score. */
    void takeFrom(Pool pool, float score) {
        int within = pool.countWithin(Math.min(scorer.likelyLimit(score), scoreLimit));
        long[] best = pool.best(within);
        for (int rank = 1; rank <= within; ) {
            int count = 0;
            for (; rank <= within && count < TOGETHER; rank++) {
                batch[count] = best[rank];
                count += RowFilter.acceptsAny(filter, rowMap, Scored.index(best[rank])) ? 1 : 0;
            }
            rankExactly(count);
        }
    }

    private void rankExactly(int count) {
        computations += scorer.lossless() ? 0 : count;
        scorer.fetchExact(batch, 0, count);
        for (int i = 0; i < count; i++) {
            distances[i] = scorer.distance(Scored.index(batch[i]), Scored.distance(batch[i]));
        }
        for (int i = 0; i < count; i++) {
            offerRows(Scored.index(batch[i]), distances[i]);
        }
    }

    /** Ranks every passing node in a range. */
    void scan(int from, int to) {
        for (int node = from; node < to && inTime(); ) {
            int count = 0;
            for (; node < to && count < TOGETHER; node++) {
                batch[count] = node;
                count += RowFilter.acceptsAny(filter, rowMap, node) ? 1 : 0;
            }
            rankBatch(count, null, 0);
        }
    }

    /** Ranks every passing row: in the order of the nodes when most pass, and otherwise by looking each up. */
    void scan() {
        scorer.startAt(Precision.BYTES);
        RowFilter rows = filter;
        int[] listed = rows == null ? null : rows.rows();
        if (rows == null || (hasBytes ? RowFilter.passingShare(rows, rowMap.rows()) > DENSE : listed == null)) {
            scan(0, rowMap.nodes());
        } else if (listed != null) {
            for (int from = 0; from < listed.length && inTime(); from += TOGETHER) {
                gather(listed, from, Math.min(TOGETHER, listed.length - from));
            }
        } else {
            for (int row = 0; row < rowMap.rows() && inTime(); ) {
                int count = 0;
                for (int end = rowMap.rows(); row < end && count < TOGETHER; row++) {
                    passingRows[count] = row;
                    count += rows.accepts(row) ? 1 : 0;
                }
                gather(passingRows, 0, count);
            }
        }
    }

    /** A scan always makes a start, so that there is a best so far. */
    private boolean inTime() {
        return computations == 0 || !deadline.check();
    }

    private void gather(int[] rows, int from, int count) {
        for (int i = 0; i < count; i++) {
            batch[i] = rowMap.node(rows[from + i]);
        }
        rankBatch(count, rows, from);
    }

    /** Ranks the given row of each node in the batch, or else all its passing rows. */
    private void rankBatch(int count, int @Nullable [] rows, int from) {
        computations += count;
        if (hasBytes) {
            // Scores by bytes rule most nodes out at a quarter of the reading. Unfiltered, the nodes lie in order.
            if (filter != null) {
                scorer.fetch(batch, 0, count);
            }
            scorer.score(batch, 0, count);
        }
        for (int i = 0; i < count; i++) {
            if (!(hasBytes && Scored.distance(batch[i]) > scoreLimit)) {
                int node = Scored.index(batch[i]);
                float distance = scorer.distance(node, Scored.distance(batch[i]));
                if (rows == null) {
                    offerRows(node, distance);
                } else {
                    offer(rows[from + i], distance);
                }
                scoreLimit = hasBytes ? scorer.certainLimit(Math.min(maxDistance, nearest.limit())) : scoreLimit;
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
