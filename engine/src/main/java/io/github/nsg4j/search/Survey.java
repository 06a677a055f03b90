package io.github.nsg4j.search;

import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.graph.RowMap;
import io.github.nsg4j.search.queue.Pool;
import io.github.nsg4j.search.queue.Scored;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The walk for a query that lies away from the rows. Its neighbours may be in any of several clusters, and sightings say
 * nothing of a cluster that was never entered. So this weighs all the hubs, and once the rule is content it starts again from
 * the nearest that it never sighted, until that finds nothing.
 */
final class Survey {
    /** A level with at most this many hubs is measured whole. */
    private static final int MOST_MEASURED = 2048;

    /** On a larger level, a walk finds this many of the nearest. */
    private static final int HUBS_WANTED = 24;

    /** The nodes after the nearest that show how close together the rows there lie. */
    private static final int COMPARED = 7;

    /** Under the inner product, rows that point the query's way are few if under one in this many. */
    private static final int FEW = 64;

    /** Among passing nodes, the starts are a far denser sample and hops cost more, so fewer are tried. */
    private static final float PASSING_TRIES = 0.3f;

    /** Tries must stay cheap beside the rest: there is at most one for so many hubs, and one for so many hops searched. */
    private static final int HUBS_A_TRY = 64;

    private static final int HOPS_A_TRY = 24;

    /** However long the search was: trying more than one hub in this many soon costs as much as a scan. */
    private static final int LEAST_HUBS_A_TRY = 24;

    private final Walk walk;
    private final Frontier frontier;
    private final Pool hubs = new Pool();
    private final float[] gaps = new float[COMPARED];
    private int nextHub;
    private boolean drawnToOrigin;

    Survey(Walk walk) {
        this.walk = walk;
        frontier = walk.frontier;
    }

    /** After a walk: the squared distance from the query to the node of a rank. */
    float distance(int rank) {
        return rank < frontier.pool.size() ? frontier.scorer.squaredFromQuery(frontier.pool.get(rank)) : 0;
    }

    /** That distance over the median from the node to the next few. About one for a query that lies among the rows. */
    float remoteness(int rank) {
        Pool pool = frontier.pool;
        if (pool.size() <= rank + COMPARED) {
            return 0;
        }
        frontier.scorer.squaredFromFirst(pool.best(rank + 1 + COMPARED), rank + 1, rank + 2 + COMPARED, gaps);
        Arrays.sort(gaps);
        return distance(rank) / (gaps[COMPARED / 2] + Float.MIN_NORMAL);
    }

    /** Walks towards the scorer's query. Returns false if the planner gave up. */
    boolean run(
            Nsg nsg, int[] longest, Effort effort, @Nullable RowFilter filter, float maxScore, ScanPlanner planner) {
        RowMap rowMap = nsg.vectors().rowMap();
        List<Edges> levels = nsg.levels();
        frontier.start(nsg, 2 * HUBS_WANTED);
        drawnToOrigin = false;
        for (int level = levels.size() - 1; level > 0; level--) {
            if (levels.get(level).nodes() <= MOST_MEASURED) {
                frontier.measureLevel();
                drawnToOrigin = drawsToOrigin();
            } else {
                walk.rule.reset(effort.withK(HUBS_WANTED), rowMap, null, Float.POSITIVE_INFINITY);
                walk.search(0, null);
            }
            frontier.enter(levels.get(level - 1));
        }
        for (int node : longest) {
            frontier.visited.add(node);
            // Hardly an edge leads to an outlier, so it would stay in doubt for ever. And none is left to find.
            if (frontier.scorer.isOutlier(node)) {
                frontier.sightings.clearDoubt(node);
            }
        }
        frontier.fetchAndMeasure();
        if (wasMisled()) {
            return false;
        }
        int allHubs = levels.size() > 1 ? levels.get(1).nodes() : 0;
        return searchFromMeasured(effort, allHubs, rowMap, filter, maxScore, planner);
    }

    /** Walks among the passing nodes alone, of which one in every so many stands in for the hubs. */
    boolean runAmongPassing(Nsg nsg, Effort effort, RowFilter filter, int step, float maxScore, ScanPlanner planner) {
        frontier.startAmongPassing(nsg, 2 * HUBS_WANTED, filter, step);
        drawnToOrigin = drawsToOrigin();
        return frontier.measured() > 0
                && searchFromMeasured(effort, frontier.measured(), nsg.vectors().rowMap(), null, maxScore, planner);
    }

    private boolean searchFromMeasured(
            Effort effort,
            int allHubs,
            RowMap rowMap,
            @Nullable RowFilter filter,
            float maxScore,
            ScanPlanner planner) {
        nextHub = 0;
        hubs.reset(2 * HUBS_WANTED);
        hubs.addAll(frontier.visited.scored(), 0, frontier.measured());
        walk.rule.reset(effort, rowMap, filter, maxScore);
        if (!walk.search(0, planner)) {
            return false;
        }
        // Sightings from the first cluster would soon content the rule, so others are searched as deeply as it was.
        int ranks = Math.max(walk.deepestRank(), walk.rule.window());
        int wanted = (int) (Math.exp(effort.sightings() / 2) * (frontier.passing.inUse() ? PASSING_TRIES : 1));
        int cheap = Math.min(allHubs / HUBS_A_TRY + frontier.hopsOnLevel() / HOPS_A_TRY, allHubs / LEAST_HUBS_A_TRY);
        int tries = Math.min(wanted, 1 + cheap);
        while (restart(tries, ranks)) {
            if (!walk.search(ranks, planner)) {
                return false;
            }
        }
        return true;
    }

    /** Whether few of the hubs have a positive product, and the best of the others owe their place to being short. */
    private boolean drawsToOrigin() {
        Pool pool = frontier.pool;
        int ahead = 0;
        // Estimates of the many products near zero often come out positive.
        for (int rank = 0; ahead * FEW < pool.size() && pool.score(rank) <= 0; rank++) {
            ahead += pool.score(rank) + 2 * frontier.scorer.deviation(pool.get(rank)) <= 0 ? 1 : 0;
        }
        boolean found = false;
        for (int rank = ahead; ahead * FEW < pool.size() && rank < Math.min(ahead + COMPARED, pool.size()); rank++) {
            found |= frontier.scorer.isShort(Scored.index(pool.get(rank)));
        }
        return found;
    }

    /**
     * Whether the last survey cannot be trusted. Among negative products shorter rows score better, which draws a walk
     * to the origin and away from the few long rows that point the query's way.
     */
    boolean wasMisled() {
        return drawnToOrigin && frontier.scorer.mayHideProducts(frontier.pool.score(0));
    }

    /** Descends from the nearest unsighted hubs, and returns whether that found a node within so many ranks. */
    private boolean restart(int tries, int ranks) {
        long worthy = frontier.pool.get(ranks - 1);
        int before = frontier.pool.countUpTo(worthy);
        for (int tried = 0; nextHub < hubs.size() && tried < tries && !walk.deadline.check(); nextHub++) {
            long hub = hubs.get(nextHub);
            if (frontier.unexpanded(hub) == 1 && frontier.sightings.count(Scored.index(hub)) == 0) {
                walk.descend(hub);
                tried++;
            }
        }
        return frontier.pool.countUpTo(worthy) > before;
    }
}
