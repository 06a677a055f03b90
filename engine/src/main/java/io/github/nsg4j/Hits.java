package io.github.nsg4j;

import io.github.nsg4j.index.query.HitDetails;
import io.github.nsg4j.index.select.Restriction;
import io.github.nsg4j.index.select.Seen;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The rows a search found. Immutable. Unless they are grouped or diverse they come nearest first, and ties go to the
 * smaller id, then the earlier shard.
 *
 * <p>Keys, attributes, payloads and vectors are those of the commit that was searched. Asking for one that the
 * {@link SearchOptions} did not is an {@link IllegalStateException}.
 */
public final class Hits {
    private final long[] ids;
    private final float[] distances;
    private final int @Nullable [] shards;
    private final int hops;
    private final long distanceComputations;
    private final HitDetails details;

    /** Keeps the arrays. Shards are null when there is only one. */
    Hits(
            long[] ids,
            float[] distances,
            int @Nullable [] shards,
            int hops,
            long distanceComputations,
            HitDetails details) {
        this.ids = ids;
        this.distances = distances;
        this.shards = shards;
        this.hops = hops;
        this.distanceComputations = distanceComputations;
        this.details = details;
    }

    /** How many rows were found: k, unless fewer pass the filter and the distance limit, or time ran out. */
    public int size() {
        return ids.length;
    }

    /** The id of the i-th row, counting from 0. */
    public long id(int i) {
        return ids[i];
    }

    /** Its exact distance from the query, by the index's {@link Metric}. */
    public float distance(int i) {
        return distances[i];
    }

    /** The position of its folder in the list given to {@code NsgIndex.open}; 0 when there is one folder. */
    public int shard(int i) {
        Objects.checkIndex(i, ids.length);
        return shards == null ? 0 : shards[i];
    }

    /** The key that it was added under, if any; see {@link SearchOptions#withKeys}. */
    public Optional<String> key(int i) {
        return asked(details.keys(), "withKeys").get(i);
    }

    /** Those of the chosen attributes that it has; see {@link SearchOptions#withAttributes(String...)}. */
    public Map<String, Object> attributes(int i) {
        return asked(details.attributes(), "withAttributes").get(i);
    }

    /** Its payload, empty if it has none; see {@link SearchOptions#withPayloads}. */
    public byte[] payload(int i) {
        return asked(details.payloads(), "withPayloads").get(i).clone();
    }

    /** Its vector; see {@link SearchOptions#withVectors}. */
    public float[] vector(int i) {
        return asked(details.vectors(), "withVectors").get(i).clone();
    }

    /** The value that its group shares, empty for the rows that lack one; see {@link SearchOptions#withGroups}. */
    public Optional<Object> group(int i) {
        return asked(details.groups(), "withGroups").get(i);
    }

    /** Whether the time limit ended the search early, so that the promised recall does not hold. */
    public boolean isPartial() {
        return details.partial();
    }

    /** Each pass through a segment in which a row could pass, in order; see {@link SearchOptions#withPlans}. */
    public List<SegmentPlan> plans() {
        return asked(details.plans(), "withPlans");
    }

    /** How many nodes the search expanded, over all segments. */
    public int hops() {
        return hops;
    }

    /** How many vectors the search read, over all segments. Estimates from codes do not count. */
    public long distanceComputations() {
        return distanceComputations;
    }

    /** Lists each id with its distance. */
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "[", "]");
        for (int i = 0; i < ids.length; i++) {
            text.add(ids[i] + " at " + distances[i]);
        }
        return text.toString();
    }

    /** A restriction that also leaves out this page and those before it. */
    Restriction leftOutOf(Restriction restriction) {
        List<Seen.Row> rows = new ArrayList<>(details.earlier().rows());
        for (int i = 0; i < ids.length; i++) {
            rows.add(new Seen.Row(shard(i), ids[i]));
        }
        List<Optional<Object>> groups = new ArrayList<>(details.earlier().groups());
        groups.addAll(Objects.requireNonNullElse(details.groups(), List.of()));
        return restriction.without(rows, groups);
    }

    private static <T> List<T> asked(@Nullable List<T> fetched, String option) {
        if (fetched == null) {
            throw new IllegalStateException("the search did not ask for this: use SearchOptions." + option);
        }
        return fetched;
    }
}
