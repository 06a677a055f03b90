package io.github.nsg4j.search;

import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.Nsg;
import org.jspecify.annotations.Nullable;

/** Answers one query at a time from any segment, by a walk or a scan. Once warm, it allocates nothing. */
public final class Searcher {
    /** A range search goes as far past its radius as a search for this many goes past its last. */
    private static final int RANGE_LIKE_K = 10;

    /** Rungs enough for a walk to cost several times the last. */
    private static final int STRIDE = 7;

    private final Walk walk = new Walk();
    private final Guide guide = new Guide();
    private final Ranking ranking = new Ranking(walk.scorer);
    private final Effort effort = new Effort();
    private final Effort harder = new Effort();

    private @Nullable Calibration effortCalibration;
    private int effortK;
    private double effortRecall;
    private float rung;

    /** Finds the nearest passing rows within a distance, and returns how many. */
    public int search(
            VectorIndex index, float[] query, SearchOptions options, @Nullable RowFilter filter, float maxDistance) {
        Nsg nsg = index.nsg();
        prepare(nsg, query, options.k(), filter, maxDistance);
        if (!(chooseEffort(index, options) && walk(index, options, filter, maxDistance))) {
            ranking.scan();
        }
        return ranking.finish();
    }

    /** Walks with this very effort, as if one node were missing. */
    public int search(Nsg nsg, float[] query, int k, Effort given, int absent) {
        prepare(nsg, query, k, null, Float.POSITIVE_INFINITY);
        walk.run(nsg, given, null, Float.POSITIVE_INFINITY, absent);
        ranking.takeFrom(walk, k);
        return ranking.finish();
    }

    private void prepare(Nsg nsg, float[] query, int k, @Nullable RowFilter filter, float maxDistance) {
        walk.prepare(nsg.vectors(), query);
        ranking.reset(nsg.vectors(), k, filter, maxDistance);
    }

    private boolean chooseEffort(VectorIndex index, SearchOptions options) {
        if (options.exact() || index.nsg().levels().isEmpty() || !walk.scorer.scoresDiffer()) {
            return false;
        }
        int k = options.k();
        if (options.beam() > 0) {
            effort.beam(options.beam());
            effortCalibration = null;
            return true;
        }
        // Logarithms would be a few percent of a search, and most searches ask what the last one did.
        if (!index.calibration().equals(effortCalibration) || k != effortK || options.recall() != effortRecall) {
            effortCalibration = index.calibration();
            effortK = k;
            effortRecall = options.recall();
            rung = index.calibration().rung(measuredK(options), options.recall());
            effort.rung(k, Math.min(rung, Effort.TOP_RUNG));
        }
        return rung <= Effort.TOP_RUNG;
    }

    private boolean walk(VectorIndex index, SearchOptions options, @Nullable RowFilter filter, float maxDistance) {
        Nsg nsg = index.nsg();
        boolean bounded = maxDistance < Float.POSITIVE_INFINITY;
        guide.reset(nsg, filter, bounded && options.k() == Integer.MAX_VALUE ? 0 : options.k());
        if (options.beam() > 0) {
            guide.insist();
        }
        if (guide.hopeless()) {
            return false;
        }
        float maxScore = walk.scorer.toScore(maxDistance);
        // A walk that ends short of k rows ran out of nodes that it could reach; the scan finds any others.
        if (!walk.run(nsg, effort, guide, maxScore, Edges.NONE) || walk.fellShortOf(options.k())) {
            return false;
        }
        if (options.beam() == 0 && !walkOnIfFar(index, options, maxScore)) {
            return false;
        }
        ranking.takeFrom(walk, options.k());
        return true;
    }

    /** Climbs towards the effort for remote queries in strides, since the walk may only have missed its cluster. */
    private boolean walkOnIfFar(VectorIndex index, SearchOptions options, float maxScore) {
        Calibration calibration = index.calibration();
        for (float tried = rung; walk.endedFar(calibration.remoteness()); ) {
            float needed = calibration.farRung(measuredK(options), options.recall());
            if (needed <= tried) {
                break;
            }
            tried = Math.min(tried + STRIDE, needed);
            if (tried > Effort.TOP_RUNG
                    || !walk.run(index.nsg(), harder.rung(options.k(), tried), guide, maxScore, Edges.NONE)) {
                return false;
            }
        }
        return true;
    }

    private static int measuredK(SearchOptions options) {
        return options.k() == Integer.MAX_VALUE ? RANGE_LIKE_K : options.k();
    }

    /** Whether the last walk's nearest nodes are remote. */
    public boolean endedFar(Remoteness remoteness) {
        return walk.endedFar(remoteness);
    }

    /** What the last walk cost, as a share of a scan. */
    public float costInScans(Nsg nsg) {
        Costs costs = new Costs();
        costs.reset(nsg);
        return costs.walk((float) walk.computations(), walk.hops())
                / costs.scan(nsg.edges().nodes());
    }

    public int row(int rank) {
        return Scored.index(ranking.get(rank));
    }

    public float distance(int rank) {
        return Scored.distance(ranking.get(rank));
    }

    /** The nodes that the last search expanded. */
    public int hops() {
        return walk.hops();
    }

    /** The vectors that the last search read. Estimates from codes do not count. */
    public long distanceComputations() {
        return walk.computations() + ranking.computations();
    }
}
