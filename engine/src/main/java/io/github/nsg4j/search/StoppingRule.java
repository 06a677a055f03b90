package io.github.nsg4j.search;

import io.github.nsg4j.graph.RowMap;
import io.github.nsg4j.search.queue.Nearest;
import io.github.nsg4j.search.queue.Pool;
import io.github.nsg4j.search.queue.Scored;
import org.jspecify.annotations.Nullable;

/**
 * Judges a walk's progress as one counts fish, by recapture: if the best nodes keep being sighted again, few like them
 * are left unsighted. A node sighted s times has a doubt of exp(−s / 2), and the walk's <em>doubt</em> is the mean over
 * a window of its best nodes. That depends on neither the scale nor the sign of scores, nor on where the query lies.
 *
 * <p>The <em>wanted</em> nodes are those up to the k-th that passes the filter, or up to the radius if that is nearer.
 * The window is somewhat wider, and takes in all that tie with its last.
 */
final class StoppingRule {
    /** Fewer nodes than this give too noisy a mean. */
    private static final int LEAST_WINDOW = 10;

    private static final int WINDOW_BEYOND = 4;

    /** A node beyond the last one wanted adds less the farther it is, so the doubt allowed grows: by half at 3%. */
    private static final float DOUBT_A_LEAD = 15;

    private static final float MOSTLY = 0.7f;

    private final Nearest passing = new Nearest();
    private Effort effort = Effort.beam(1, 1);
    private RowMap rowMap = RowMap.NONE;
    private @Nullable RowFilter filter;
    private float radius;
    private int observed;
    private int tested;
    private int passed;
    private int wanted;
    private int window;
    private boolean complete;

    void reset(Effort asked, RowMap rows, @Nullable RowFilter rowFilter, float maxScore) {
        effort = asked;
        rowMap = rows;
        filter = rowFilter;
        radius = maxScore;
        forgetScores();
        want(maxScore < Float.POSITIVE_INFINITY ? 1 : Math.min(asked.k(), rows.nodes()));
    }

    void leave() {
        rowMap = RowMap.NONE;
        filter = null;
    }

    void forgetScores() {
        passing.reset(effort.k());
        observed = 0;
        tested = 0;
        passed = 0;
    }

    /** Takes in the nodes measured since the last call. */
    void observe(Frontier frontier) {
        Pool pool = frontier.pool;
        int upToKth = effort.k();
        if (filter != null) {
            test(frontier.visited.scored(), frontier.measured());
            upToKth = passing.full() ? pool.countUpTo(passing.greatest()) : Integer.MAX_VALUE;
        }
        complete = upToKth <= pool.size();
        int count = Math.min(upToKth, rowMap.nodes());
        if (radius < Float.POSITIVE_INFINITY && !(complete && pool.score(count - 1) <= radius)) {
            count = pool.countWithin(radius);
            complete = true;
        }
        if (count != wanted) {
            want(count);
        }
    }

    private void test(long[] scored, int measured) {
        for (; observed < measured; observed++) {
            if (Scored.distance(scored[observed]) < passing.limit()) {
                tested++;
                if (RowFilter.acceptsAny(filter, rowMap, Scored.index(scored[observed]))) {
                    passed++;
                    passing.offer(scored[observed]);
                }
            }
        }
    }

    private void want(int count) {
        wanted = count;
        int least = Math.max(count, Math.max(effort.beam(), 1));
        window = (int) Math.min(
                rowMap.nodes(), effort.beam() > 0 ? least : Math.max(LEAST_WINDOW, WINDOW_BEYOND + least + least / 8L));
    }

    /** How many of the best nodes the walk must expand before it may stop. The more doubt, the more, up to all. */
    int ranksToExpand(Frontier frontier, int hops) {
        if (!complete) {
            return Integer.MAX_VALUE;
        }
        if (effort.beam() > 0) {
            return window;
        }
        // Sightings from one side alone can lower the doubt, so most of the wanted are expanded however low it is.
        int least = Math.max(2, (int) (wanted * Math.min(1 - effort.doubt(), MOSTLY)));
        float doubt = hops < effort.mostHops() ? doubt(frontier) : 0;
        if (doubt > effort.doubt()) {
            return Integer.MAX_VALUE;
        }
        if (doubt <= effort.closeDoubt()) {
            return least;
        }
        float last = frontier.pool.score(Math.max(wanted, 2) - 1);
        float margin = (float) Math.log(doubt / effort.closeDoubt()) / DOUBT_A_LEAD;
        return Math.max(least, frontier.pool.countWithin(last + margin * frontier.scorer.size(last)));
    }

    private float doubt(Frontier frontier) {
        Pool pool = frontier.pool;
        int known = Math.min(window, pool.size());
        if (pool.score(known) == pool.score(known - 1)) {
            known = pool.countWithin(pool.score(known - 1));
        }
        float sum = Math.max(window - known, 0);
        long[] best = pool.best(known);
        for (int rank = 1; rank <= known; rank++) {
            sum += frontier.sightings.doubt(Scored.index(best[rank]));
        }
        return sum / Math.max(window, known);
    }

    int wanted() {
        return wanted;
    }

    int window() {
        return window;
    }

    /** Whether k passing nodes are known, or a radius stands in for them. */
    boolean complete() {
        return complete;
    }

    /** The share of the nodes near the query that pass the filter. */
    float passingShare() {
        return (passed + 1f) / (tested + 1);
    }

    /** The nodes that will be wanted in the end, as far as the walk can tell. */
    float expectedWanted() {
        return complete ? wanted : effort.k() / passingShare();
    }

    /** The score of the k-th passing node, or infinity. */
    float kthScore(Pool pool) {
        return filter == null ? pool.score(effort.k() - 1) : passing.limit();
    }
}
