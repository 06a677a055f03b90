package io.github.nsg4j.search;

/**
 * How far a walk goes: see {@link StoppingRule}.
 *
 * @param k the passing nodes to find
 * @param beam the best nodes that are expanded whatever their sightings, or 0 to go by those alone
 * @param sightings how often the best nodes must have been sighted, on average
 * @param doubt the most doubt that needs no margin
 * @param mostHops the hops after which neither keeps it going
 */
public record Effort(int k, int beam, float sightings, float doubt, int mostHops) {
    /** The share of true neighbours that may be missed at the usual sightings and doubt. */
    private static final double USUAL_MISSES = 0.05;

    private static final double USUAL_SIGHTINGS = 4.3;
    private static final double USUAL_DOUBT = 0.055;

    /** Each factor of e in the misses takes this many sightings. */
    private static final double SIGHTINGS_A_FACTOR = 1.25;

    /** The doubt goes with these powers of the misses, as the last few take an ever wider margin. */
    private static final double POWER_ABOVE_USUAL = 1.3;

    private static final double POWER_BELOW_USUAL = 1.85;

    /**
     * For fewer than ten nodes the rule has less to go by, so a walk aims at a part of the misses allowed: this much, and
     * the second figure for each node.
     */
    private static final double LEAST_SHARE = 0.3;

    private static final double SHARE_A_NODE = 0.07;

    /** At this share of misses, a ranking may take estimates at their word. */
    private static final double RANKING_MISSES = 0.8;

    /** At this scale the logistic curve stands in for the normal one. */
    private static final double LOGISTIC_SCALE = 1.8;

    /** The paper's search, with a pool of this size. */
    public static Effort beam(int k, int size) {
        return new Effort(Math.max(k, size), size, 0, 1, 0);
    }

    /** A walk of bounded length. */
    public static Effort brief(int k, int mostHops) {
        return new Effort(k, 0, (float) USUAL_SIGHTINGS, 1, mostHops);
    }

    /** A walk that misses at most this share of the true neighbours. */
    static Effort missing(int k, double share) {
        double times = share / USUAL_MISSES * Math.min(1, LEAST_SHARE + SHARE_A_NODE * k);
        double sightings = USUAL_SIGHTINGS - SIGHTINGS_A_FACTOR * Math.log(times);
        double doubt = USUAL_DOUBT * Math.pow(times, times < 1 ? POWER_BELOW_USUAL : POWER_ABOVE_USUAL);
        return new Effort(k, 0, (float) sightings, (float) doubt, Integer.MAX_VALUE);
    }

    /** How many standard deviations off an estimate must be allowed to be, for a ranking to add little to such misses. */
    static float deviations(double share) {
        return (float) Math.max(0, Math.log(RANKING_MISSES / share) / LOGISTIC_SCALE);
    }

    Effort withK(int other) {
        return new Effort(other, beam, sightings, doubt, mostHops);
    }
}
