package io.github.nsg4j.search;

/**
 * How far a walk goes. Its reach is the score of the {@link #rank}-th nearest node so far, and it goes on until nothing
 * is left within a margin of that. A margin gives hard queries more hops than easy ones, which a beam does not.
 * Mutable, so that searches allocate nothing.
 */
public final class Effort {
    /** The rung past which a walk is never asked to go. */
    public static final int TOP_RUNG = 26;

    private static final float LOWEST_MARGIN = -0.1f;
    private static final float MARGIN_A_RUNG = 0.03f;

    /** The rung whose margin is zero. */
    static final float PLAIN_RUNG = -LOWEST_MARGIN / MARGIN_A_RUNG;

    /** Estimates are noisy, and measuring a node costs less than expanding it. */
    private static final float EXTRA_TO_MEASURE = 0.02f;

    /** One node alone may be a copy of the query, and a margin around nothing is nothing. */
    private static final int LEAST_RANK = 2;

    private static final int HUB_PATIENCE = 16;
    private static final int HUB_RANKS = 64;

    int rank;

    /** The margin, as a share of the reach, within which a measured node is expanded. */
    float expandMargin;

    /** The margin within which an estimated node is measured. */
    float measureMargin;

    /** The most hops in the margin for each hop within the reach: where distances crowd, a margin holds everything. */
    float patience;

    /** The paper's search, with a pool of this size. */
    public Effort beam(int size) {
        rank = size;
        expandMargin = 0;
        measureMargin = 0;
        patience = 0;
        return this;
    }

    /** The effort for the hubs above a walk: a plain descent, unless that walk is long enough to afford more. */
    void towardsHubs(Effort below) {
        float affordable = below.patience / HUB_PATIENCE;
        beam(1 + (int) Math.min(affordable * (1 + affordable / 2), below.patience) + below.rank / HUB_RANKS);
    }

    /** A point on the one scale of effort that calibration measures, from 0 to {@link #TOP_RUNG}. */
    public Effort rung(int k, float rung) {
        // The rank grows too, for scores near zero, as inner products may be. Its steps come just past a whole rung,
        // so that an effort between two measured ones is never a step behind.
        long extra = (long) (growthAt((float) Math.ceil(rung)) / 16);
        rank = (int) Math.min(Integer.MAX_VALUE, Math.max(k, LEAST_RANK) + extra);
        expandMargin = LOWEST_MARGIN + MARGIN_A_RUNG * rung;
        measureMargin = expandMargin + EXTRA_TO_MEASURE;
        patience = growthAt(rung);
        return this;
    }

    private static float growthAt(float rung) {
        return (float) StrictMath.pow(2, rung / 2 - 1);
    }
}
