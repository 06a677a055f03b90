package io.github.nsg4j;

import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The rows a search found, nearest first; ties go to the smaller id, then the earlier shard. Immutable. */
public final class Hits {
    private final long[] ids;
    private final float[] distances;
    private final int @Nullable [] shards;
    private final int hops;
    private final long distanceComputations;

    /** Keeps the arrays. Shards are null when there is only one. */
    Hits(long[] ids, float[] distances, int @Nullable [] shards, int hops, long distanceComputations) {
        this.ids = ids;
        this.distances = distances;
        this.shards = shards;
        this.hops = hops;
        this.distanceComputations = distanceComputations;
    }

    /** How many rows were found: k, unless fewer pass the filter and the distance limit. */
    public int size() {
        return ids.length;
    }

    /** The id of the i-th nearest row, counting from 0. */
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
}
