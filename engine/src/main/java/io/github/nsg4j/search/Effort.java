package io.github.nsg4j.search;

/**
 * How far a walk goes. Its reach is the score of the {@link #rank}-th nearest node so far. It expands every node within
 * the reach, and some in a margin beyond it. Mutable, so that searches allocate nothing.
 */
public final class Effort {
    /** The rung past which a walk is never asked to go. */
    public static final int TOP_RUNG = 24;

    public static float A = -0.06f, B = 0.03f, C = 0.04f, D = 0.03f, P = 0.5f, PG = 0.5f;
    public static int MINRANK = 2;

    public int rank;

    /** The margin, as a share of the reach, within which a measured node is expanded. */
    public float expandMargin;

    /** The margin within which an estimated node is measured. */
    public float measureMargin;

    /** The most hops in the margin for each hop within the reach: where distances crowd, a margin holds everything. */
    public float patience;

    /** The paper's search, with a pool of this size. */
    public Effort beam(int size) {
        rank = size;
        expandMargin = 0;
        measureMargin = 0;
        patience = 0;
        return this;
    }

    /** A point on the one scale of effort that calibration measures, from 0 to {@link #TOP_RUNG}. */
    public Effort rung(int k, float rung) {
        float growth = (float) StrictMath.pow(2, PG * rung);
        rank = (int) Math.min(Integer.MAX_VALUE, Math.max(k, MINRANK) + (long) (growth / 16));
        expandMargin = A + B * rung;
        measureMargin = Math.max(expandMargin, C + D * rung);
        patience = P * growth;
        return this;
    }
}
