package io.github.nsg4j;

import io.github.nsg4j.index.read.Restriction;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What a search should return and how hard it should try. Immutable: each {@code with} method gives a copy. Of
 * {@link #withRecall}, {@link #withBeam} and {@link #withExact}, the last one called wins. Filters add up: a row must pass
 * them all.
 */
public final class SearchOptions {
    private static final double DEFAULT_RECALL = 0.95;

    private final int k;
    private final double recall;
    private final int beam;
    private final boolean exact;
    private final float maxDistance;
    private final Restriction restriction;

    private SearchOptions(int k, double recall, int beam, boolean exact, float maxDistance, Restriction restriction) {
        this.k = k;
        this.recall = recall;
        this.beam = beam;
        this.exact = exact;
        this.maxDistance = maxDistance;
        this.restriction = restriction;
    }

    /** The k nearest rows, at a recall of at least 0.95. */
    public static SearchOptions top(int k) {
        if (k < 1) {
            throw new IllegalArgumentException("k must be at least 1, not " + k);
        }
        return new SearchOptions(k, DEFAULT_RECALL, 0, false, Float.POSITIVE_INFINITY, Restriction.NONE);
    }

    /** Every row at this distance or nearer, at a recall of at least 0.95. */
    public static SearchOptions within(float distance) {
        return top(Integer.MAX_VALUE).withMaxDistance(distance);
    }

    /** Aims at this mean share of the true nearest rows: above 0 and at most 1. */
    public SearchOptions withRecall(double recall) {
        if (!(recall > 0 && recall <= 1)) {
            throw new IllegalArgumentException("recall must be above 0 and at most 1, not " + recall);
        }
        return new SearchOptions(k, recall, 0, false, maxDistance, restriction);
    }

    /** Searches with the paper's pool size, from k up; in a search {@link #within} a distance, from 1 up. */
    public SearchOptions withBeam(int beam) {
        int least = k == Integer.MAX_VALUE ? 1 : k;
        if (beam < least) {
            throw new IllegalArgumentException("the beam must be at least k (" + least + "), not " + beam);
        }
        return new SearchOptions(k, DEFAULT_RECALL, beam, false, maxDistance, restriction);
    }

    /** Compares the query with every row. */
    public SearchOptions withExact() {
        return new SearchOptions(k, DEFAULT_RECALL, 0, true, maxDistance, restriction);
    }

    /** Leaves out rows farther than this. It may be negative under {@link Metric#DOT}. */
    public SearchOptions withMaxDistance(float maxDistance) {
        if (Float.isNaN(maxDistance)) {
            throw new IllegalArgumentException("the distance must be a number, not NaN");
        }
        return new SearchOptions(k, recall, beam, exact, maxDistance, restriction);
    }

    /** Returns only rows whose id passes. The test runs on the searching thread, perhaps more than once for an id. */
    public SearchOptions withFilter(LongPredicate filter) {
        return new SearchOptions(k, recall, beam, exact, maxDistance, restriction.and(filter));
    }

    /** Returns only rows whose id is in the set. */
    public SearchOptions withFilter(IdSet filter) {
        return new SearchOptions(k, recall, beam, exact, maxDistance, restriction.and(filter, filter.selection()));
    }

    /** Returns only rows whose attributes pass. */
    public SearchOptions withFilter(Filter filter) {
        return new SearchOptions(k, recall, beam, exact, maxDistance, restriction.and(filter, filter.selection()));
    }

    /** The most rows to return; {@link Integer#MAX_VALUE} in a search {@link #within} a distance. */
    public int k() {
        return k;
    }

    /** The recall aimed at, when neither a beam nor an exact search was asked for. */
    public double recall() {
        return recall;
    }

    /** The pool size, or 0 when it was not set. */
    public int beam() {
        return beam;
    }

    /** Whether every row is compared. */
    public boolean exact() {
        return exact;
    }

    /** The largest distance returned; infinite by default. */
    public float maxDistance() {
        return maxDistance;
    }

    /** Whether every setting is the same; a predicate or a set of ids counts by identity. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SearchOptions that && settings().equals(that.settings());
    }

    /** Agrees with {@link #equals}. */
    @Override
    public int hashCode() {
        return settings().hashCode();
    }

    /** Lists the settings, for logs. */
    @Override
    public String toString() {
        return "SearchOptions" + settings();
    }

    private List<Map.Entry<String, Object>> settings() {
        return List.of(
                Map.entry("k", k),
                Map.entry("recall", recall),
                Map.entry("beam", beam),
                Map.entry("exact", exact),
                Map.entry("maxDistance", maxDistance),
                Map.entry("filters", restriction.filters()));
    }

    Restriction restriction() {
        return restriction;
    }
}
