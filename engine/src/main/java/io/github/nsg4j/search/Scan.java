package io.github.nsg4j.search;

import io.github.nsg4j.graph.Precision;
import io.github.nsg4j.graph.RowMap;
import io.github.nsg4j.search.queue.Pool;
import io.github.nsg4j.search.queue.Scored;
import org.jspecify.annotations.Nullable;

/** Scores every passing node by the cheapest form of its vector, and has those ranked that may be near. */
final class Scan {
    private static final int AT_ONCE = Scorer.AT_ONCE;

    /** Where more of the rows pass, scoring every node in order beats looking each passing row's up. */
    private static final float DENSE = 0.7f;

    /** Ranking the best first reads the fewest vectors, so this many are kept before any is ranked. */
    private static final int MOST_KEPT = 2048;

    private final Scorer scorer;
    private final Ranking ranking;
    private final Deadline deadline;
    private final Pool kept = new Pool();
    private final long[] batch = new long[AT_ONCE];
    private final int[] rowsOfBatch = new int[AT_ONCE];
    private RowMap rowMap = RowMap.NONE;
    private boolean byRow;
    private float limit;
    private long computations;

    Scan(Scorer scorer, Ranking ranking, Deadline deadline) {
        this.scorer = scorer;
        this.ranking = ranking;
        this.deadline = deadline;
    }

    /** Starts a scan that allows for estimates so many standard deviations off; infinity makes it exact. */
    void begin(RowMap rows, float deviations) {
        rowMap = rows;
        scorer.startScan(deviations);
        byRow = false;
        limit = ranking.scoreLimit();
        kept.reset(AT_ONCE / 2);
    }

    void all(@Nullable RowFilter filter) {
        long[] bits = filter == null ? null : filter.nodes();
        if (bits != null) {
            marked(bits);
        } else if (filter == null || RowFilter.passingShare(filter, rowMap.rows()) > DENSE) {
            range(0, rowMap.nodes(), filter);
        } else {
            byRow = true;
            rowByRow(filter);
        }
    }

    /** Scores every node in a range. Few are near, so only those are put to the filter. */
    void range(int from, int to, @Nullable RowFilter filter) {
        for (int node = from; node < to && inTime(); ) {
            int count = Math.min(AT_ONCE, to - node);
            for (int i = 0; i < count; i++) {
                batch[i] = node++;
            }
            take(count, filter);
        }
    }

    private void marked(long[] bits) {
        int count = 0;
        for (int word = 0; word < bits.length; word++) {
            if (count + Long.bitCount(bits[word]) > AT_ONCE) {
                takeScattered(count);
                count = 0;
                if (!inTime()) {
                    return;
                }
            }
            for (long left = bits[word]; left != 0; left &= left - 1) {
                batch[count++] = (long) word * Long.SIZE + Long.numberOfTrailingZeros(left);
            }
        }
        takeScattered(count);
    }

    private void rowByRow(RowFilter filter) {
        int[] listed = filter.rows();
        int end = listed == null ? rowMap.rows() : listed.length;
        for (int next = 0; next < end && inTime(); ) {
            int count = 0;
            for (; next < end && count < AT_ONCE; next++) {
                rowsOfBatch[count] = listed == null ? next : listed[next];
                count += listed != null || filter.accepts(next) ? 1 : 0;
            }
            for (int i = 0; i < count; i++) {
                batch[i] = rowMap.node(rowsOfBatch[i]);
            }
            takeScattered(count);
        }
    }

    /** A scan always makes a start, so that there is a best so far. */
    private boolean inTime() {
        return computations == 0 || !deadline.check();
    }

    private void takeScattered(int count) {
        scorer.fetch(batch, 0, count);
        take(count, null);
    }

    private void take(int count, @Nullable RowFilter unasked) {
        computations += count;
        if (scorer.precision() == Precision.EXACT) {
            ranking.offer(batch, count, byRow ? rowsOfBatch : null);
            return;
        }
        scorer.score(batch, 0, count);
        int near = 0;
        for (int i = 0; i < count; i++) {
            long scored = batch[i];
            batch[near] = byRow ? Scored.withIndex(scored, rowsOfBatch[i]) : scored;
            near += Scored.distance(scored) > limit ? 0 : 1;
        }
        kept.addAll(batch, 0, unasked == null ? near : keepPassing(near, unasked));
        if (kept.size() >= MOST_KEPT) {
            rankKept();
        }
    }

    private int keepPassing(int count, RowFilter filter) {
        int passing = 0;
        for (int i = 0; i < count; i++) {
            batch[passing] = batch[i];
            passing += RowFilter.acceptsAny(filter, rowMap, Scored.index(batch[i])) ? 1 : 0;
        }
        return passing;
    }

    /** Hands what has been kept to the ranking. A scan ends with this. */
    void rankKept() {
        ranking.takeFromScan(kept, byRow);
        kept.reset(AT_ONCE / 2);
        limit = ranking.scoreLimit();
    }

    void clearCount() {
        computations = 0;
    }

    long computations() {
        return computations;
    }

    void leave() {
        rowMap = RowMap.NONE;
    }
}
