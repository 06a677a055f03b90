package io.github.nsg4j.spark;

import io.github.nsg4j.SearchOptions;
import java.io.Serializable;

/** What a kNN join returns and how hard it tries. Immutable: each {@code with} method gives a copy. */
public final class JoinOptions implements Serializable {
    final VectorColumns columns;
    /** Zero stands for every shard. */
    final int probes;

    private final int k;
    private final Tuning<SearchOptions> tuning;

    private JoinOptions(int k, VectorColumns columns, int probes, Tuning<SearchOptions> tuning) {
        this.k = k;
        this.columns = columns;
        this.probes = probes;
        this.tuning = tuning;
        // Options that the engine refuses should fail here, and not in every task.
        var _ = search();
    }

    /** The k nearest rows of all shards at a recall of at least 0.95, for the columns {@code id} and {@code vector}. */
    public static JoinOptions top(int k) {
        return new JoinOptions(k, new VectorColumns("id", "vector", "query"), 0, options -> options);
    }

    /** Reads the queries' ids and vectors from these columns. */
    public JoinOptions withColumns(String id, String vector) {
        return new JoinOptions(k, new VectorColumns(id, vector, columns.noun()), probes, tuning);
    }

    /**
     * Searches only this many shards for each query: those with the nearest centroids. It needs shards built {@link
     * ShardOptions#withClusters}. Rows in the other shards are missed, whatever recall is asked for.
     */
    public JoinOptions withProbes(int probes) {
        if (probes < 1) {
            throw new IllegalArgumentException("probes must be at least 1, not " + probes);
        }
        return new JoinOptions(k, columns, probes, tuning);
    }

    /**
     * Adjusts each search, as in {@code options -> options.withRecall(0.99)}: effort, filter or largest distance. A
     * later call replaces an earlier one.
     */
    public JoinOptions withSearch(Tuning<SearchOptions> tuning) {
        return new JoinOptions(k, columns, probes, tuning);
    }

    SearchOptions search() {
        return tuning.apply(SearchOptions.top(k));
    }
}
