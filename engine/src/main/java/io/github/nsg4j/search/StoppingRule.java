package io.github.nsg4j.search;

import io.github.nsg4j.graph.RowMap;
import io.github.nsg4j.search.queue.Nearest;
import io.github.nsg4j.search.queue.Pool;
import io.github.nsg4j.search.queue.Scored;
import org.jspecify.annotations.Nullable;

/**
 * Judges a walk's progress as one counts fish, by recapture: if the best nodes keep being sighted again, few like them
 * are left unsighted. That depends on neither the scale nor the sign of scores, nor on where the query lies.
 *
 * <p>The walk goes on until a window of its best nodes has been sighted often enough on average. It also expands all
 * within a margin of the last node wanted, which widens with its <em>doubt</em>: the window's mean of exp(−s / 2), for a
 * node sighted s times. A few nodes that are seldom sighted so cost a wider margin, and not an endless walk.
 *
 * <p>The <em>wanted</em> nodes are those up to the k-th that passes the filter, or up to the radius if that is nearer.
 * The window is somewhat wider, and takes in all that tie with its last.
 */
final class StoppingRule {
    /** Fewer nodes than this give too noisy a mean. */
    private static final int LEAST_WINDOW = 10;

    private static final int WINDOW_BEYOND = 4;

    /** What the margin grows by for each factor of e in the doubt. */
    private static final float MARGIN = 0.067f;

    /** More wanted nodes support each other, so the margin narrows with this power of their number. */
    private static final double NARROWING = 0.25;

    /**
     * A node's sightings count up to this many times those asked for, lest a few popular nodes content the rule. In a
     * long walk they differ ever more, so that falls to the second figure.
     */
    private static final float MOST_COUNTED = 2;

    private static final float MOST_COUNTED_LATE = 1.2f;
    private static final float HOPS_TO_FALL_BY_ONE = 400;

    /** Sightings from one side alone can content the rule, so up to this share of the wanted are always expanded. */
    private static final float MOSTLY = 0.7f;

    /** Below that, the share is this much for each sighting asked for. */
    private static final float SHARE_A_SIGHTING = 0.25f;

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
    private float marginAFactor;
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
        marginAFactor =
                count <= LEAST_WINDOW ? MARGIN : MARGIN * (float) Math.pow((double) LEAST_WINDOW / count, NARROWING);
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
        int least = Math.max(2, (int) (wanted * Math.min(effort.sightings() * SHARE_A_SIGHTING, MOSTLY)));
        if (hops >= effort.mostHops()) {
            return least;
        }
        float doubt = doubtOfWindow(frontier, hops);
        return doubt == Float.POSITIVE_INFINITY ? Integer.MAX_VALUE : Math.max(least, ranksInMargin(frontier, doubt));
    }

    /** Infinite until the window has been sighted often enough. */
    private float doubtOfWindow(Frontier frontier, int hops) {
        Pool pool = frontier.pool;
        int known = Math.min(window, pool.size());
        if (pool.score(known) == pool.score(known - 1)) {
            known = pool.countWithin(pool.score(known - 1));
        }
        float sightings = 0;
        float most = effort.sightings()
                * Math.clamp(MOST_COUNTED - (hops - wanted) / HOPS_TO_FALL_BY_ONE, MOST_COUNTED_LATE, MOST_COUNTED);
        float doubts = Math.max(window - known, 0);
        long[] best = pool.best(known);
        for (int rank = 1; rank <= known; rank++) {
            int count = frontier.sightings.count(Scored.index(best[rank]));
            sightings += Math.min(count, most);
            doubts += Sightings.doubt(count);
        }
        int judged = Math.max(window, known);
        return sightings < effort.sightings() * judged ? Float.POSITIVE_INFINITY : doubts / judged;
    }

    private int ranksInMargin(Frontier frontier, float doubt) {
        float excess = doubt / effort.doubt();
        if (excess <= 1) {
            return 0;
        }
        float last = frontier.pool.score(Math.max(wanted, 2) - 1);
        return frontier.pool.countWithin(last + (float) Math.log(excess) * marginAFactor * frontier.scorer.size(last));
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
