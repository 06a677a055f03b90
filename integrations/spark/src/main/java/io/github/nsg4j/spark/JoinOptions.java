package io.github.nsg4j.spark;

import io.github.nsg4j.Filter;
import io.github.nsg4j.SearchOptions;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/** What a kNN join returns and how hard it tries. Immutable: each {@code with} method gives a copy. */
public final class JoinOptions implements Serializable {
    final VectorColumns columns;
    /** Zero stands for every shard. */
    final int probes;

    private final int k;
    /** Kept as text, since a filter cannot be sent to the executors. */
    private final List<String> filters;

    private final Tuning<SearchOptions> tuning;

    private JoinOptions(int k, VectorColumns columns, int probes, List<String> filters, Tuning<SearchOptions> tuning) {
        this.filters = filters;
        this.k = k;
        this.columns = columns;
        this.probes = probes;
        this.tuning = tuning;
        // Options that the engine refuses should fail here, and not in every task.
        var _ = search();
    }

    /** The k nearest rows of all shards at a recall of at least 0.95, for the columns {@code id} and {@code vector}. */
    public static JoinOptions top(int k) {
        return new JoinOptions(k, new VectorColumns("id", "vector", "query"), 0, List.of(), options -> options);
    }

    /** Reads the queries' ids and vectors from these columns. */
    public JoinOptions withColumns(String id, String vector) {
        return new JoinOptions(k, new VectorColumns(id, vector, columns.noun()), probes, filters, tuning);
    }

    /**
     * Searches only this many shards for each query: those with the nearest centroids. It needs shards built {@link
     * ShardOptions#withClusters}. Rows in the other shards are missed, whatever recall is asked for.
     */
    public JoinOptions withProbes(int probes) {
        if (probes < 1) {
            throw new IllegalArgumentException("probes must be at least 1, not " + probes);
        }
        return new JoinOptions(k, columns, probes, filters, tuning);
    }

    /**
     * Returns only rows whose {@linkplain ShardOptions#withKeep kept columns} pass this expression, in the syntax of
     * {@link Filter#parse}, and any given before.
     */
    public JoinOptions withFilter(String expression) {
        List<String> all =
                Stream.concat(filters.stream(), Stream.of(expression)).toList();
        return new JoinOptions(k, columns, probes, all, tuning);
    }

    /**
     * Adjusts each search, as in {@code options -> options.withRecall(0.99)}: effort, filter or largest distance. A
     * later call replaces an earlier one.
     */
    public JoinOptions withSearch(Tuning<SearchOptions> tuning) {
        return new JoinOptions(k, columns, probes, filters, tuning);
    }

    SearchOptions search() {
        SearchOptions options = tuning.apply(SearchOptions.top(k));
        return filters.stream()
                .map(Filter::parse)
                .reduce(Filter::and)
                .map(options::withFilter)
                .orElse(options);
    }
}
