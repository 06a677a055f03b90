package io.github.nsg4j.search;

import org.jspecify.annotations.Nullable;

/**
 * The stopping rule: from the nodes measured so far, the scores within which a walk still measures and expands.
 *
 * <p>The <em>reach</em> is the score of the effort's rank-th accepted node, or the radius if that is less. The bounds
 * lie a margin beyond it.
 */
final class Horizon {
    /** A walk within a radius still needs this many nodes in hand to find its way there. */
    private static final int WAY_FINDERS = 10;

    /** Fewer will do when the radius only says what other segments have found, since those hold the rest. */
    private static final int WAY_FINDERS_FOR_TOP_K = 4;

    /** The margin that gives one recall falls with k by about this power, and reaches zero this much early. */
    private static final double NARROWING = 0.4;

    private static final float NARROWING_OFFSET = 0.02f;

    private final Nearest accepted = new Nearest();
    private final Nearest wayFinders = new Nearest();
    private Effort effort = new Effort();
    private float radius;
    private long best;
    private float reach;
    private float expandBound;
    private float measureBound;
    private float hopsLeftInMargin;
    private int acceptances;
    private int refusals;
    private float narrowing;

    void reset(Effort wanted, float maxScore) {
        effort = wanted;
        radius = maxScore;
        accepted.reset(wanted.rank);
        boolean range = wanted.rank == Integer.MAX_VALUE;
        wayFinders.reset(
                range ? WAY_FINDERS : Math.min(wanted.rank, Math.max(WAY_FINDERS_FOR_TOP_K, wanted.rank / 10)));
        best = Long.MAX_VALUE;
        reach = Float.POSITIVE_INFINITY;
        expandBound = reach;
        measureBound = reach;
        hopsLeftInMargin = 0;
        acceptances = 0;
        refusals = 0;
        narrowing = 1;
    }

    /** Takes note of a {@link Scored} node, which the guide, if any, may refuse to count. */
    void observe(long scored, @Nullable Guide guide) {
        best = Math.min(best, scored);
        if (Scored.distance(scored) < reach) {
            count(scored, guide == null || guide.accepts(Scored.index(scored)));
        }
    }

    private void count(long scored, boolean accept) {
        if (accept) {
            accepted.offer(scored);
            acceptances++;
            if (refusals > 0 && effort.expandMargin > 0) {
                // Passing one node in n is like asking for n times as many, which takes a narrower margin.
                float share = (float) Math.pow((double) acceptances / (acceptances + refusals), NARROWING);
                narrowing = Math.max(0, share - (1 - share) * NARROWING_OFFSET / effort.expandMargin);
            }
        } else {
            refusals++;
        }
        reach = accepted.limit();
        if (radius < reach) {
            wayFinders.offer(scored);
            reach = Math.min(reach, Math.max(radius, wayFinders.limit()));
        }
        if (reach < Float.POSITIVE_INFINITY) {
            float unit = narrowing * Math.abs(reach);
            expandBound = Math.max(reach + effort.expandMargin * unit, Scored.distance(best));
            measureBound = reach + effort.measureMargin * unit;
        }
    }

    /** Whether a {@link Scored} node may be expanded now. If so, the hop is charged to the effort's patience. */
    boolean takeHop(long scored) {
        float score = Scored.distance(scored);
        // Of the many nodes that may tie with the reach, only those that the beam holds are within it.
        boolean inMargin = score > reach || (score == accepted.limit() && scored > accepted.greatest());
        if (score > expandBound || (inMargin && hopsLeftInMargin <= 0)) {
            return false;
        }
        hopsLeftInMargin += inMargin ? -1 : effort.patience;
        return true;
    }

    void closeMarginIfSpent() {
        if (hopsLeftInMargin <= 0 && expandBound > reach) {
            expandBound = reach;
            measureBound = reach;
        }
    }

    int bestNode() {
        return Scored.index(best);
    }

    float reach() {
        return reach;
    }

    float expandBound() {
        return expandBound;
    }

    float measureBound() {
        return measureBound;
    }

    int acceptedNode(int i) {
        return Scored.index(accepted.get(i));
    }

    int acceptedCount() {
        return accepted.size();
    }

    /** A filter that passes one node in n puts the reach at about the n-fold rank. */
    boolean endedFar(Remoteness remoteness) {
        return remoteness.isFar(reach, accepted.size() * (1 + (float) refusals / Math.max(acceptances, 1)));
    }

    /** The k-th accepted score, or the radius if that is less. No node may be observed after this. */
    float limitOf(int k) {
        accepted.shrinkTo(k);
        return Math.min(accepted.limit(), radius);
    }
}
