package io.github.nsg4j;

import io.github.nsg4j.index.query.Diversity;
import io.github.nsg4j.index.query.Grouping;
import io.github.nsg4j.index.query.Request;
import io.github.nsg4j.index.query.Request.Extra;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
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
    private static final int CANDIDATES_FOR_EACH_DIVERSE_HIT = 5;

    private final int k;
    private final double recall;
    private final int beam;
    private final boolean exact;
    private final float maxDistance;
    private final Request request;

    private SearchOptions(int k, double recall, int beam, boolean exact, float maxDistance, Request request) {
        this.k = k;
        this.recall = recall;
        this.beam = beam;
        this.exact = exact;
        this.maxDistance = maxDistance;
        this.request = request;
    }

    /** The k nearest rows, at a recall of at least 0.95. */
    public static SearchOptions top(int k) {
        if (k < 1) {
            throw new IllegalArgumentException("k must be at least 1, not " + k);
        }
        return new SearchOptions(k, DEFAULT_RECALL, 0, false, Float.POSITIVE_INFINITY, Request.PLAIN);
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
        return new SearchOptions(k, recall, 0, false, maxDistance, request);
    }

    /** Searches with the paper's pool size, from k up; in a search {@link #within} a distance, from 1 up. */
    public SearchOptions withBeam(int beam) {
        int least = k == Integer.MAX_VALUE ? 1 : k;
        if (beam < least) {
            throw new IllegalArgumentException("the beam must be at least k (" + least + "), not " + beam);
        }
        return new SearchOptions(k, DEFAULT_RECALL, beam, false, maxDistance, request);
    }

    /** Compares the query with every row. */
    public SearchOptions withExact() {
        return new SearchOptions(k, DEFAULT_RECALL, 0, true, maxDistance, request);
    }

    /** Leaves out rows farther than this. It may be negative under {@link Metric#DOT}. */
    public SearchOptions withMaxDistance(float maxDistance) {
        if (Float.isNaN(maxDistance)) {
            throw new IllegalArgumentException("the distance must be a number, not NaN");
        }
        return new SearchOptions(k, recall, beam, exact, maxDistance, request);
    }

    /** Returns only rows whose id passes. The test runs on the searching thread, perhaps more than once for an id. */
    public SearchOptions withFilter(LongPredicate filter) {
        return with(request.with(request.restriction().and(filter)));
    }

    /** Returns only rows whose id is in the set. */
    public SearchOptions withFilter(IdSet filter) {
        return with(request.with(request.restriction().and(filter, filter.selection())));
    }

    /** Returns only rows whose attributes pass. */
    public SearchOptions withFilter(Filter filter) {
        return with(request.with(request.restriction().and(filter, filter.selection())));
    }

    /**
     * Returns the k best values of an attribute, such as documents, with up to this many rows of each. A value is as
     * good as its nearest row. The hits come group by group, and rows that lack the attribute form one group. An
     * attribute that holds lists is refused by the search.
     */
    public SearchOptions withGroups(String attribute, int rowsEach) {
        return with(request.with(new Grouping(attribute, rowsEach)));
    }

    /** Diverse hits from among five times k rows; see {@link #withDiversity(double, int)}. */
    public SearchOptions withDiversity(double weight) {
        return withDiversity(weight, Math.clamp((long) CANDIDATES_FOR_EACH_DIVERSE_HIT * k, 1, Integer.MAX_VALUE));
    }

    /**
     * Picks the k hits one by one from this many nearest rows, by maximal marginal relevance. The weight runs from 0,
     * where only nearness to the query counts, to 1, where only distance from the earlier picks does.
     */
    public SearchOptions withDiversity(double weight, int candidates) {
        if (!(weight >= 0 && weight <= 1)) {
            throw new IllegalArgumentException("the weight of diversity must be from 0 to 1, not " + weight);
        }
        if (candidates < k) {
            throw new IllegalArgumentException("there must be at least k (" + k + ") candidates, not " + candidates);
        }
        return with(request.with(new Diversity(weight, candidates)));
    }

    /**
     * Asks for the next page: the best rows, or groups, that neither this page nor those before it held. So no hit is
     * repeated, and a near row that one page missed can still come on the next.
     */
    public SearchOptions after(Hits page) {
        return with(request.with(page.leftOutOf(request.restriction())));
    }

    /**
     * Ends each search after about this long, with the best rows so far, which may be fewer than k; {@link
     * Hits#isPartial} then says so. In a batch, each query has this long.
     */
    public SearchOptions withTimeLimit(Duration limit) {
        return with(request.withTimeLimit(limit));
    }

    /** Has the hits bring their keys. */
    public SearchOptions withKeys() {
        return with(request.with(Extra.KEYS));
    }

    /** Has the hits bring these attributes, and any chosen before. The search refuses a name that the index lacks. */
    public SearchOptions withAttributes(String... names) {
        return withAttributes(List.of(names));
    }

    /** The same for a collection of names. */
    public SearchOptions withAttributes(Collection<String> names) {
        return with(request.withAttributes(names));
    }

    /** Has the hits bring all their attributes. */
    public SearchOptions withAllAttributes() {
        return with(request.with(Extra.ALL_ATTRIBUTES));
    }

    /** Has the hits bring their payloads. */
    public SearchOptions withPayloads() {
        return with(request.with(Extra.PAYLOADS));
    }

    /** Has the hits bring their vectors. */
    public SearchOptions withVectors() {
        return with(request.with(Extra.VECTORS));
    }

    /** Has the hits say how each segment was searched. */
    public SearchOptions withPlans() {
        return with(request.with(Extra.PLANS));
    }

    /** The most rows, or groups, to return; {@link Integer#MAX_VALUE} in a search {@link #within} a distance. */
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
        return "SearchOptions" + settings().entrySet();
    }

    private Map<String, Object> settings() {
        Map<String, Object> settings = new LinkedHashMap<>();
        settings.put("k", k);
        settings.put("recall", recall);
        settings.put("beam", beam);
        settings.put("exact", exact);
        settings.put("maxDistance", maxDistance);
        request.describe(settings);
        return settings;
    }

    SearchOptions with(Request changed) {
        return new SearchOptions(k, recall, beam, exact, maxDistance, changed);
    }

    Request request() {
        return request;
    }
}
