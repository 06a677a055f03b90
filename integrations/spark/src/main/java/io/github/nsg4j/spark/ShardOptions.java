package io.github.nsg4j.spark;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Metric;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;

/** How shards are built. Immutable: each {@code with} method gives a copy. */
public final class ShardOptions implements Serializable {
    final Metric metric;
    final VectorColumns columns;
    final List<String> keep;
    final int clusters;
    private final Tuning<BuildOptions> tuning;

    private ShardOptions(
            Metric metric, VectorColumns columns, List<String> keep, int clusters, Tuning<BuildOptions> tuning) {
        this.metric = metric;
        this.columns = columns;
        this.keep = keep;
        this.clusters = clusters;
        this.tuning = tuning;
    }

    /** One shard a partition, from the columns {@code id} and {@code vector}. */
    public static ShardOptions of(Metric metric) {
        return new ShardOptions(
                Objects.requireNonNull(metric),
                new VectorColumns("id", "vector", "row"),
                List.of(),
                0,
                options -> options);
    }

    /** Reads ids and vectors from these columns. */
    public ShardOptions withColumns(String id, String vector) {
        return new ShardOptions(metric, new VectorColumns(id, vector, columns.noun()), keep, clusters, tuning);
    }

    /** Stores these columns as attributes, for {@link JoinOptions#withFilter}. A later call replaces an earlier one. */
    public ShardOptions withKeep(String... names) {
        return new ShardOptions(metric, columns, List.of(names), clusters, tuning);
    }

    /**
     * Builds one shard for each of at most this many k-means clusters instead of one a partition, so that a join can
     * search only the nearest: see {@link JoinOptions#withProbes}. Not under {@link Metric#HAMMING}.
     */
    public ShardOptions withClusters(int clusters) {
        if (clusters < 1) {
            throw new IllegalArgumentException("clusters must be at least 1, not " + clusters);
        }
        if (metric == Metric.HAMMING) {
            throw new IllegalArgumentException(
                    "Hamming rows cannot be sharded by cluster, as the mean of bits is not bits; shard by partition");
        }
        return new ShardOptions(metric, columns, keep, clusters, tuning);
    }

    /**
     * Adjusts each shard's build, as in {@code options -> options.withLayout(Layout.SMALL)}. The options it is given
     * hold the task's share of the executor's cores and memory. A later call replaces an earlier one.
     */
    public ShardOptions withBuild(Tuning<BuildOptions> tuning) {
        ShardOptions tuned = new ShardOptions(metric, columns, keep, clusters, tuning);
        if (tuned.tune(BuildOptions.of(metric)).metric() != metric) {
            throw new IllegalArgumentException("the metric must stay " + metric + ": pass another to ShardOptions.of");
        }
        return tuned;
    }

    BuildOptions tune(BuildOptions defaults) {
        return tuning.apply(defaults);
    }
}
