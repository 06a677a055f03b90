package io.github.nsg4j.cli.eval;

import io.github.nsg4j.Hits;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.cli.output.JsonObject;
import io.github.nsg4j.cli.output.Table;
import io.github.nsg4j.cli.output.Text;
import io.github.nsg4j.cli.process.Cancellation;
import java.io.InterruptedIOException;
import java.util.Arrays;
import java.util.List;

/** Measures an index's recall, speed and latency on one thread, one query at a time. */
public final class Evaluation {
    /** The outcome of one search setting. Hops and distance computations are means over the queries. */
    public record Point(
            SearchOptions options,
            double recall,
            double queriesPerSecond,
            double p50Micros,
            double p99Micros,
            double hops,
            double distanceComputations) {
        String setting() {
            if (options.exact()) {
                return "exact";
            }
            if (options.beam() > 0) {
                return "beam " + options.beam();
            }
            return options.recall() == SearchOptions.top(1).recall() ? "default" : "recall " + options.recall();
        }

        public JsonObject fields() {
            return new JsonObject()
                    .with("setting", setting())
                    .with("beam", options.beam() > 0 ? options.beam() : null)
                    .with("recall", recall)
                    .with("queries_per_second", queriesPerSecond)
                    .with("p50_microseconds", p50Micros)
                    .with("p99_microseconds", p99Micros)
                    .with("hops", hops)
                    .with("distance_computations", distanceComputations);
        }
    }

    /** Until the JIT has compiled the search, timings say nothing about it. Warming ends at either bound. */
    private static final int WARM_UP_SEARCHES = 50_000;

    private static final long WARM_UP_NANOS = 3_000_000_000L;
    /** A few queries are repeated, up to either bound, so that there is a 99th percentile to report. */
    private static final int TIMED_SEARCHES = 2_000;

    private static final long TIMED_NANOS = 250_000_000;

    private final NsgIndex index;
    private final float[][] queries;
    private final Truth truth;

    public Evaluation(NsgIndex index, float[][] queries, Truth truth) {
        this.index = index;
        this.queries = queries;
        this.truth = truth;
    }

    /** Searches in turn with each setting that is going to be timed. */
    public void warmUp(List<SearchOptions> settings) throws InterruptedIOException {
        long start = System.nanoTime();
        long searches = Math.min(WARM_UP_SEARCHES, 100L * queries.length);
        for (int i = 0; i < searches && System.nanoTime() - start < WARM_UP_NANOS; i++) {
            Cancellation.check();
            index.search(queries[i % queries.length], settings.get(i % settings.size()));
        }
    }

    public Point measure(SearchOptions options) throws InterruptedIOException {
        int count = queries.length;
        long[] nanos = new long[count * Math.ceilDiv(TIMED_SEARCHES, count)];
        long totalNanos = 0;
        double recall = 0;
        double hops = 0;
        double computations = 0;
        int timed = 0;
        for (; timed < nanos.length && (timed % count != 0 || totalNanos < TIMED_NANOS); timed++) {
            Cancellation.check();
            long start = System.nanoTime();
            Hits hits = index.search(queries[timed % count], options);
            nanos[timed] = System.nanoTime() - start;
            totalNanos += nanos[timed];
            if (timed < count) {
                recall += truth.recall(timed, hits);
                hops += hits.hops();
                computations += hits.distanceComputations();
            }
        }
        Arrays.sort(nanos, 0, timed);
        return new Point(
                options,
                recall / count,
                timed * 1e9 / Math.max(1, totalNanos),
                percentileMicros(nanos, timed, 0.5),
                percentileMicros(nanos, timed, 0.99),
                hops / count,
                computations / count);
    }

    private static double percentileMicros(long[] sortedNanos, int count, double share) {
        return sortedNanos[(int) Math.ceil(share * count) - 1] / 1e3;
    }

    public static String table(List<Point> points) {
        Table table =
                new Table("lrrrrrr").row("setting", "recall", "queries/s", "p50 us", "p99 us", "hops", "distances");
        for (Point point : points) {
            table.row(
                    point.setting(),
                    Text.decimal(point.recall, 4),
                    Text.decimal(point.queriesPerSecond, 0),
                    Text.decimal(point.p50Micros, 1),
                    Text.decimal(point.p99Micros, 1),
                    Text.decimal(point.hops, 1),
                    Text.decimal(point.distanceComputations, 0));
        }
        return table.take();
    }
}
