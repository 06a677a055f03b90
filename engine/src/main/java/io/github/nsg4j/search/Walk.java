package io.github.nsg4j.search;

import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.search.queue.Pool;
import io.github.nsg4j.search.queue.Scored;
import io.github.nsg4j.search.queue.VisitedNodes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The greedy best-first search, for queries and for the build. It descends through the hubs, and then searches the NSG
 * until the {@link StoppingRule} is content.
 *
 * <p>The search goes in rounds, whose cache misses all start together. Rounds begin narrow, while each hop still changes
 * what comes next, and widen as the walk settles.
 */
public final class Walk {
    private static final int HOPS_AT_ONCE = 16;

    /** A round takes one more node for every so many hops made. Hops without codes cost more, and widen half as fast. */
    private static final int HOPS_TO_WIDEN = 4;

    /** A descent measures this many of each node's neighbours, as the best estimate is often not the best. */
    private static final int MEASURED_DESCENDING = 2;

    /** A first round takes about this many estimates at most, and each hop adds to that, as more are of known nodes. */
    private static final int FIRST_TAKEN = 3;

    private static final int TAKEN_A_HOP = 2;

    final Frontier frontier = new Frontier();
    final StoppingRule rule = new StoppingRule();
    final Deadline deadline = new Deadline();
    private long[] round = new long[HOPS_AT_ONCE + 2];
    private int entry;
    private int deepestRank;

    /** Walks towards a vector, and returns the nodes that it measured. */
    public VisitedNodes explore(Nsg nsg, float[] vector, Effort effort) {
        frontier.scorer.prepare(nsg.vectors(), vector);
        run(nsg, effort, null, Float.POSITIVE_INFINITY, null);
        return frontier.visited;
    }

    /** The node at which the last walk entered its lowest level. */
    public int entry() {
        return entry;
    }

    /** Walks towards the scorer's query. Returns false if the planner gave up. */
    boolean run(Nsg nsg, Effort effort, @Nullable RowFilter filter, float maxScore, @Nullable ScanPlanner planner) {
        rule.reset(effort, nsg.vectors().rowMap(), filter, maxScore);
        List<Edges> levels = nsg.levels();
        frontier.start(nsg, 2 * rule.window());
        for (int level = levels.size() - 1; level > 0; level--) {
            do {
                descend(frontier.pool.get(0));
            } while (refine(1));
            frontier.enter(levels.get(level - 1));
        }
        entry = Scored.index(frontier.pool.get(0));
        return search(0, planner);
    }

    private boolean refine(int wanted) {
        if (!frontier.refineFor(frontier.pool.score(Math.max(wanted, 2) - 1), 2 * rule.window())) {
            return false;
        }
        frontier.fetchAndMeasure();
        rule.forgetScores();
        return true;
    }

    /** Moves on to the best new neighbour for as long as that is better. */
    void descend(long start) {
        round[0] = start;
        frontier.fetch(round, 0, 1);
        for (long at = start, before = Pool.NOTHING; at < before; ) {
            before = at;
            int first = frontier.visited.size();
            int firstEstimate = frontier.estimates.size();
            frontier.glance(at);
            for (int taken = 0; frontier.coded() && taken < MEASURED_DESCENDING; taken++) {
                frontier.takeBestEstimate(firstEstimate, Scored.distance(at));
            }
            long[] scored = frontier.visited.scored();
            int end = frontier.visited.size();
            frontier.fetch(scored, first, frontier.coded() ? Math.min(first + 1, end) : first);
            frontier.measure();
            for (int i = first; i != end; i++) {
                at = Math.min(at, scored[i]);
            }
        }
    }

    /**
     * Expands the best nodes of this level until the rule is content. Returns false if the planner gave up.
     *
     * @param leastRanks how many of the best are expanded whatever the rule says
     */
    boolean search(int leastRanks, @Nullable ScanPlanner planner) {
        deepestRank = 0;
        boolean settling = false;
        while (true) {
            rule.observe(frontier);
            if (refine(rule.wanted())) {
                continue;
            }
            if (deadline.check()) {
                return true;
            }
            if (planner != null && planner.givesUp(frontier, rule)) {
                return false;
            }
            int hops = frontier.hopsOnLevel();
            int eager = frontier.coded() ? takeEstimates(hops, settling) : -1;
            int ranks = Math.min(Math.max(leastRanks, rule.ranksToExpand(frontier, hops)), frontier.pool.size());
            int count = chooseRound(ranks, hops);
            if (count > 0 || frontier.awaitsScores()) {
                play(count, eager, count > 0 ? round[count - 1] : frontier.pool.get(ranks - 1));
            } else if (!frontier.coded() || (settling && frontier.tookAllDue())) {
                return true;
            } else {
                settling = true;
            }
        }
    }

    /** How deep in the pool the last search had to go for a node to expand. */
    int deepestRank() {
        return deepestRank;
    }

    /**
     * Early in a walk, most good estimates are soon outdone, so few are measured. By its end, all are that could enter
     * the rule's window.
     */
    private int takeEstimates(int hops, boolean settling) {
        int rank = Math.max(deepestRank + 2, settling ? rule.window() : Math.min(rule.window(), hops));
        return frontier.takeEstimates(frontier.pool.score(rank), FIRST_TAKEN + TAKEN_A_HOP * hops);
    }

    /** Lists the best nodes not yet expanded among so many ranks, and returns how many. */
    private int chooseRound(int ranks, int hops) {
        int early = 1 + hops / (frontier.coded() ? HOPS_TO_WIDEN : 2 * HOPS_TO_WIDEN);
        int width = Math.max(Math.min(early, HOPS_AT_ONCE), hops / HOPS_AT_ONCE);
        if (round.length < width + 2) {
            round = new long[2 * width];
        }
        int count = 0;
        int rank = 0;
        for (; rank < ranks && count < width; rank++) {
            round[count] = frontier.pool.get(rank);
            count += frontier.unexpanded(round[count]);
        }
        if (count > 0 || rank == frontier.pool.size()) {
            deepestRank = rank;
        }
        return count;
    }

    /** The most promising estimate is nearly always expanded, so its block is fetched along with its vector. */
    private void play(int count, int eager, long worst) {
        int first = Math.min(count, HOPS_AT_ONCE);
        if (eager >= 0) {
            round[count] = round[first];
            round[first] = frontier.visited.scored()[eager];
        }
        frontier.fetch(round, 0, eager >= 0 ? first + 1 : first);
        frontier.measure();
        if (eager >= 0) {
            round[first] = round[count];
            if (frontier.visited.scored()[eager] < worst) {
                frontier.expand(frontier.visited.scored()[eager]);
            }
        }
        for (int from = 0; from < count; from += HOPS_AT_ONCE) {
            int to = Math.min(count, from + HOPS_AT_ONCE);
            if (from > 0) {
                frontier.fetch(round, from, to);
            }
            for (int i = from; i != to; i++) {
                frontier.expand(round[i]);
            }
        }
    }
}
