package io.github.nsg4j.cli.eval;

import io.github.nsg4j.Hits;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.cli.output.IndexFacts;
import io.github.nsg4j.cli.output.JsonObject;
import io.github.nsg4j.cli.output.Table;
import io.github.nsg4j.cli.output.Text;
import java.util.PrimitiveIterator;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/**
 * The paper's measures of a graph. A share is NaN where it has no meaning.
 *
 * @param nearestNeighbourShare of sampled nodes, those linked to their true nearest neighbour
 * @param selfSearchShare of sampled rows, those that a default search for their own vector finds at k = 1
 */
public record GraphQuality(double averageDegree, int maxDegree, double nearestNeighbourShare, double selfSearchShare) {
    /** A self-search is a graph search, whereas a true nearest neighbour takes a scan. */
    private static final int SELF_SEARCHES_A_SAMPLE = 10;
    /** A vector's cosine distance from itself is zero but for rounding. */
    private static final float COSINE_ROUNDING = 1e-6f;

    public static GraphQuality measure(NsgIndex index, int samples) {
        IndexFacts facts = new IndexFacts(index.info());
        // Under inner product a longer vector can be nearer to a row than the row itself.
        boolean findsItself = samples > 0 && index.metric() != Metric.DOT;
        return new GraphQuality(
                facts.averageDegree(),
                facts.maxDegree(),
                samples > 0 && facts.hasAnyGraph() ? index.nearestNeighbourShare(samples) : Double.NaN,
                findsItself ? selfSearchShare(index, (long) SELF_SEARCHES_A_SAMPLE * samples) : Double.NaN);
    }

    private static double selfSearchShare(NsgIndex index, long samples) {
        SplittableRandom random = new SplittableRandom(1);
        float sameVector = index.metric() == Metric.COSINE ? COSINE_ROUNDING : 0;
        long wanted = Math.min(samples, index.size());
        long taken = 0;
        long found = 0;
        try (LongStream all = index.ids()) {
            PrimitiveIterator.OfLong ids = all.iterator();
            for (long left = index.size(); taken < wanted; left--) {
                long id = ids.nextLong();
                // Knuth's selection sampling: a uniform sample in one pass.
                if (random.nextLong(left) < wanted - taken) {
                    taken++;
                    Hits hits = index.search(index.vector(id), 1);
                    found += hits.size() == 1 && (hits.id(0) == id || hits.distance(0) <= sameVector) ? 1 : 0;
                }
            }
        }
        return (double) found / wanted;
    }

    public JsonObject addTo(JsonObject fields) {
        return fields.with("average_degree", averageDegree)
                .with("max_degree", maxDegree)
                .with("nearest_neighbour_share", nearestNeighbourShare)
                .with("self_search_share", selfSearchShare);
    }

    public String table() {
        return new Table("lr")
                .row("average degree", Text.decimal(averageDegree, 1))
                .row("maximum degree", Integer.toString(maxDegree))
                .row("nodes linked to their nearest neighbour", percent(nearestNeighbourShare))
                .row("rows found by their own vector", percent(selfSearchShare))
                .take();
    }

    private static String percent(double share) {
        return Double.isNaN(share) ? "-" : Text.decimal(100 * share, 2) + "%";
    }
}
