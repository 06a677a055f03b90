package io.github.nsg4j.search;

import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.search.queue.Scored;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Answers one query at a time from any segment, by a walk or a scan. Once warm, it allocates nothing. */
public final class Searcher {
    /** How a segment was searched. */
    public enum Plan {
        /** A walk over the graph. */
        WALK,
        /** A walk from several hubs, for a query that lies away from the rows. */
        SURVEY,
        /** A walk that met only the rows that pass the filter. */
        FILTERED_WALK,
        /** Every passing row was scored. */
        SCAN,
        /** A walk that gave way to a scan. */
        WALK_THEN_SCAN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /** Scratch that has held more nodes than this is not worth its heap. */
    private static final int MOST_NODES_KEPT = 1 << 14;

    /** A scan allows for this much more error than a walk. In a segment with no graph it all but never errs. */
    private static final float SCAN_DEVIATIONS = 1.5f;

    /** All that a range holds may lie at its very edge, unlike k nearest rows. */
    private static final float RANGE_DEVIATIONS = 1;

    private static final float UNINDEXED_DEVIATIONS = 5;

    /** A search with a beam asks for no recall, and ranks as one would that may miss this share. */
    private static final double BEAM_MISSES = 0.005;

    /** Away from the rows, or from those that pass, answers are scattered. A walk there aims at this share of the misses. */
    private static final float REMOTE_SHARE = 0.25f;

    /** The same where every query is surveyed, which most do not need. */
    private static final float PRODUCT_SHARE = 0.5f;

    private final Walk walk = new Walk();
    private final Survey survey = new Survey(walk);
    private final Scorer scorer = walk.frontier.scorer;
    private final ScanPlanner planner = new ScanPlanner();
    private final Ranking ranking = new Ranking(scorer);
    private final Scan scan = new Scan(scorer, ranking, walk.deadline);
    private Plan plan = Plan.SCAN;
    private boolean oversized;

    /** Finds the nearest passing rows within a distance, and returns how many. */
    public int search(
            VectorIndex index, float[] query, SearchOptions options, @Nullable RowFilter filter, float maxDistance) {
        Nsg nsg = index.nsg();
        scorer.prepare(nsg.vectors(), query);
        walk.frontier.clearCounts();
        ranking.reset(nsg.vectors(), options.k(), filter, maxDistance);
        scan.clearCount();
        plan = Plan.SCAN;
        double misses =
                options.exact() ? 0 : options.beam() > 0 ? BEAM_MISSES : (1 - options.recall()) * index.leeway();
        float deviations = Effort.deviations(misses);
        if (misses > 0 && walks(index, options, misses, filter, scorer.toScore(maxDistance))) {
            ranking.takeFromWalk(
                    walk.frontier.pool,
                    walk.rule.kthScore(walk.frontier.pool),
                    deviations + (maxDistance < Float.POSITIVE_INFINITY ? RANGE_DEVIATIONS : 0));
        } else {
            plan = plan == Plan.SCAN ? plan : Plan.WALK_THEN_SCAN;
            scan.begin(
                    nsg.vectors().rowMap(),
                    Math.max(deviations + SCAN_DEVIATIONS, index.hasGraph() ? 0 : UNINDEXED_DEVIATIONS));
            scan.all(filter);
            scan.rankKept();
        }
        int found = ranking.finish();
        oversized |= Math.max(found, walk.frontier.extent()) > MOST_NODES_KEPT;
        return found;
    }

    /** Returns whether a walk settled the search. */
    private boolean walks(
            VectorIndex index, SearchOptions options, double misses, @Nullable RowFilter filter, float maxScore) {
        if (!index.hasGraph() || !scorer.scoresDiffer()) {
            return false;
        }
        Nsg nsg = index.nsg();
        int k = options.k();
        if (options.beam() > 0) {
            plan = Plan.WALK;
            return walk.run(nsg, Effort.beam(k, options.beam()), filter, maxScore, null) && settled();
        }
        planner.reset(nsg, filter, maxScore < Float.POSITIVE_INFINITY ? 1 : k);
        if (planner.walks() && walksWholeGraph(index, k, misses, filter, maxScore)) {
            return true;
        }
        if (filter == null || !planner.walksAmongPassing()) {
            return false;
        }
        plan = Plan.FILTERED_WALK;
        if (planner.testsManyNodes()) {
            filter.markNodes();
        }
        return trusted(survey.runAmongPassing(
                nsg, Effort.missing(k, misses * REMOTE_SHARE), filter, planner.stepBetweenStarts(), maxScore, planner));
    }

    private boolean walksWholeGraph(
            VectorIndex index, int k, double misses, @Nullable RowFilter filter, float maxScore) {
        Calibration calibration = index.calibration();
        if (!calibration.alwaysSurveys()) {
            plan = Plan.WALK;
            if (!walk.run(index.nsg(), Effort.missing(k, misses), filter, maxScore, planner)) {
                return false;
            }
            if (walk.deadline.reached() || !calibration.endedRemote(survey)) {
                return settled();
            }
        }
        plan = Plan.SURVEY;
        double share = misses * (calibration.alwaysSurveys() ? PRODUCT_SHARE : REMOTE_SHARE);
        return trusted(
                survey.run(index.nsg(), calibration.longest, Effort.missing(k, share), filter, maxScore, planner));
    }

    private boolean trusted(boolean surveyEnded) {
        return surveyEnded && settled() && (walk.deadline.reached() || !survey.wasMisled());
    }

    /** A walk that ends short of k rows in good time ran out of nodes that it could reach. A scan finds any others. */
    private boolean settled() {
        return walk.rule.complete() || walk.deadline.reached();
    }

    /** Has searches stop at this {@link System#nanoTime} with their best so far, until {@link #release}. */
    public void stopAt(long nanoTime) {
        walk.deadline.set(nanoTime);
    }

    /** Whether the deadline has cut any search short. */
    public boolean stoppedEarly() {
        return walk.deadline.reached();
    }

    /** Lets go of the last segment, query, filter and deadline. Returns whether this searcher is small enough to keep. */
    public boolean release() {
        walk.deadline.clear();
        walk.frontier.leave();
        walk.rule.leave();
        scorer.leave();
        planner.leave();
        ranking.leave();
        scan.leave();
        return !oversized;
    }

    public Plan lastPlan() {
        return plan;
    }

    public int row(int rank) {
        return Scored.index(ranking.get(rank));
    }

    public float distance(int rank) {
        return Scored.distance(ranking.get(rank));
    }

    /** The nodes that the last search expanded. */
    public int hops() {
        return walk.frontier.hops();
    }

    /** The vectors and nodes' codes that the last search read. Estimates from edges' codes do not count. */
    public long distanceComputations() {
        return walk.frontier.computations() + scan.computations() + ranking.computations();
    }
}
