package io.github.nsg4j.search;

/**
 * How far a walk goes: see {@link StoppingRule}.
 *
 * @param k the passing nodes to find
 * @param beam the best nodes that are expanded whatever the doubt, or 0 to go by doubt alone
 * @param doubt the most doubt at which the walk may stop
 * @param closeDoubt the same, while the next node to expand is as near as the k-th
 * @param mostHops the hops after which doubt no longer keeps it going
 */
public record Effort(int k, int beam, float doubt, float closeDoubt, int mostHops) {
    /** The share of true neighbours that may be missed at the doubts below. */
    private static final double USUAL_MISSES = 0.05;

    private static final double USUAL_DOUBT = 0.19;
    private static final double USUAL_CLOSE_DOUBT = 0.13;

    /** Misses fall with about the square of the doubt, but the last few only slowly, where many nodes are as near. */
    private static final double DOUBT_POWER = 0.55;

    private static final double CLOSE_DOUBT_POWER = 1.7;

    /** At this share of misses, a ranking may take estimates at their word. */
    private static final double RANKING_MISSES = 0.8;

    /** At this scale the logistic curve stands in for the normal one. */
    private static final double LOGISTIC_SCALE = 1.8;

    private static final float BRIEF_DOUBT = 0.17f;

    /** The paper's search, with a pool of this size. */
    public static Effort beam(int k, int size) {
        return new Effort(Math.max(k, size), size, 1, 1, 0);
    }

    /** A walk of bounded length. */
    public static Effort brief(int k, int mostHops) {
        return new Effort(k, 0, BRIEF_DOUBT, 1, mostHops);
    }

    /** A walk that misses at most this share of the true neighbours. */
    static Effort missing(int k, double share) {
        // For fewer than ten, each miss is a whole tenth or more of the answer, and the rule has less to go by.
        double times = share / USUAL_MISSES * Math.min(1, 0.5 + k / 20.0);
        float doubt = (float) (USUAL_DOUBT * Math.pow(times, DOUBT_POWER));
        float closeDoubt = (float) (USUAL_CLOSE_DOUBT * Math.pow(times, times < 1 ? CLOSE_DOUBT_POWER : DOUBT_POWER));
        return new Effort(k, 0, doubt, closeDoubt, Integer.MAX_VALUE);
    }

    /** How many standard deviations off an estimate must be allowed to be, for a ranking to add little to such misses. */
    static float deviations(double share) {
        return (float) Math.max(0, Math.log(RANKING_MISSES / share) / LOGISTIC_SCALE);
    }

    Effort withK(int other) {
        return new Effort(other, beam, doubt, closeDoubt, mostHops);
    }
}
