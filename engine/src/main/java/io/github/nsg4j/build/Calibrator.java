package io.github.nsg4j.build;

import io.github.nsg4j.Metric;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.search.Calibration;
import io.github.nsg4j.search.Calibration.Curve;
import io.github.nsg4j.search.Effort;
import io.github.nsg4j.search.ExactBatch;
import io.github.nsg4j.search.Scored;
import io.github.nsg4j.search.Searcher;
import io.github.nsg4j.segment.Edges;
import io.github.nsg4j.segment.Nsg;
import io.github.nsg4j.segment.Precision;
import io.github.nsg4j.segment.Space;
import io.github.nsg4j.segment.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Measures the recall that each rung of effort gives, against exact search. */
final class Calibrator {
    /**
     * For each measured k. Real queries may be unlike the rows, so sampled rows must miss well under what a search
     * allows. Leaving a row out already makes its very nearest harder to find, as their edges ran through it.
     */
    private static final List<Float> MARGINS_FOR_ROWS = List.of(0.6f, 0.33f, 0.25f);

    private static final List<Float> MARGINS_FOR_PRODUCTS = List.of(0.25f, 0.25f, 0.25f);
    private static final List<Float> MARGINS_FOR_QUERIES = List.of(0.7f, 0.7f, 0.7f);

    /** A search that read this many vectors and missed nothing is not run again at higher rungs. */
    private static final int COSTLY = 1000;

    private static final int PROBE_K = 10;
    private static final int PROBE_RUNG = 10;
    private static final int SELF_SEARCHES = 4096;

    private final float[][] queries;
    private final int[] absent;
    private final List<Float> margins;
    private final Workers workers;

    /** For each query, the distances to its nearest nodes, nearest first. */
    private final float[][] truth;

    private Calibrator(Vectors vectors, float[][] queries, int[] absent, List<Float> margins, Workers workers) {
        this.queries = queries;
        this.absent = absent;
        this.margins = margins;
        this.workers = workers.silent();
        truth = new float[queries.length][];
        workers.forEach(
                Math.ceilDiv(queries.length, ExactBatch.SIZE),
                1,
                () -> batch -> findTruth(vectors, batch * ExactBatch.SIZE));
    }

    /** Searches for sampled rows, each as if it were not in the index. */
    static Calibrator onRows(Nsg nsg, Workers workers) {
        Vectors vectors = nsg.vectors();
        int nodes = vectors.rowMap().nodes();
        // Exact search is the cost, so small segments can afford more samples.
        long affordable = (1L << 32) / ((long) nodes * vectors.space().grid().width());
        int samples = Math.min(nodes, Math.clamp(affordable, 384, 1024));
        float[][] queries = new float[samples][vectors.space().dimension()];
        int[] absent = new int[samples];
        for (int sample = 0; sample < samples; sample++) {
            int node = (int) ((2L * sample + 1) * nodes / (2L * samples));
            // Walks start from hubs and the navigating node, so those cannot be left out.
            for (int tries = 0; tries < 3 && isEntry(nsg, node); tries++) {
                node = (node + 1) % nodes;
            }
            vectors.read(vectors.rowMap().firstRow(node), queries[sample]);
            if (vectors.space().metric() == Metric.DOT) {
                // Only its direction matters, and a product of two rows may not fit a float.
                Space.toUnit(queries[sample], queries[sample].length, queries[sample]);
            }
            absent[sample] = isEntry(nsg, node) ? Edges.NONE : node;
        }
        boolean dot = vectors.space().metric() == Metric.DOT;
        return new Calibrator(vectors, queries, absent, dot ? MARGINS_FOR_PRODUCTS : MARGINS_FOR_ROWS, workers);
    }

    static Calibrator onQueries(Vectors vectors, float[][] queries, Workers workers) {
        int[] absent = new int[queries.length];
        Arrays.fill(absent, Edges.NONE);
        return new Calibrator(vectors, queries, absent, MARGINS_FOR_QUERIES, workers);
    }

    private static boolean isEntry(Nsg nsg, int node) {
        return node % Recipe.HUB_SPAN == 0 || node == nsg.edges().navigating();
    }

    private void findTruth(Vectors vectors, int from) {
        float[][] batch = Arrays.copyOfRange(queries, from, Math.min(queries.length, from + ExactBatch.SIZE));
        long[][] nearest = ExactBatch.nearest(vectors.onePerNode(), batch, Calibration.KS.getLast() + 1);
        for (int q = 0; q < batch.length; q++) {
            float[] distances = new float[nearest[q].length];
            int count = 0;
            for (long scored : nearest[q]) {
                distances[count] = Scored.distance(scored);
                count += vectors.rowMap().node(Scored.index(scored)) == absent[from + q] ? 0 : 1;
            }
            truth[from + q] = Arrays.copyOf(distances, count);
        }
    }

    Calibration measure(Nsg nsg) {
        Nsg distinct = nsg.onePerNode();
        List<Curve> curves = new ArrayList<>();
        for (int k : Calibration.KS) {
            curves.add(curve(distinct, k, margins.get(curves.size())));
        }
        return new Calibration(curves, selfRung(distinct, new Calibration(curves, 0)));
    }

    /** Whether exact scoring misses far less at the same effort. If not, the data is hard and the codes are not to blame. */
    boolean gainsFromExactScoring(Nsg nsg) {
        return 2 * missesAtProbe(nsg.scoredBy(Precision.EXACT)) < missesAtProbe(nsg);
    }

    private int missesAtProbe(Nsg nsg) {
        Nsg distinct = nsg.onePerNode();
        Effort effort = new Effort().rung(PROBE_K, PROBE_RUNG);
        AtomicInteger total = new AtomicInteger();
        workers.forEach(queries.length, 8, () -> {
            Searcher searcher = new Searcher();
            return query -> total.addAndGet(misses(searcher, distinct, query, PROBE_K, effort));
        });
        return total.get();
    }

    /** The rung from which a search for a stored vector all but always finds it. */
    private int selfRung(Nsg nsg, Calibration measured) {
        float usual = measured.rung(1, SearchOptions.top(1).recall());
        // Under the inner product a vector is not its own nearest, and a scan finds anything.
        if (nsg.vectors().space().metric() == Metric.DOT || usual > Effort.TOP_RUNG) {
            return 0;
        }
        float rung = usual;
        while (rung < Effort.TOP_RUNG && !findsThemselves(nsg, rung)) {
            rung = (int) rung + 1;
        }
        return rung == usual ? 0 : (int) rung;
    }

    private boolean findsThemselves(Nsg nsg, float rung) {
        Vectors vectors = nsg.vectors();
        int nodes = nsg.edges().nodes();
        int samples = Math.min(nodes, SELF_SEARCHES);
        int allowed = samples / SELF_SEARCHES;
        Effort effort = new Effort().rung(1, rung);
        AtomicInteger missed = new AtomicInteger();
        workers.forEach(samples, 64, () -> {
            Searcher searcher = new Searcher();
            float[] vector = new float[vectors.space().dimension()];
            return sample -> {
                if (missed.get() <= allowed) {
                    int row = vectors.rowMap().firstRow((int) ((long) sample * nodes / samples));
                    vectors.read(row, vector);
                    int found = searcher.search(nsg, vector, 1, effort, Edges.NONE);
                    missed.addAndGet(found == 1 && (searcher.row(0) == row || searcher.distance(0) == 0) ? 0 : 1);
                }
            };
        });
        return missed.get() <= allowed;
    }

    private Curve curve(Nsg nsg, int k, float margin) {
        // A larger k gives more neighbours to count for each query, and costs more.
        int step = k > 10 && queries.length > 256 ? 2 : 1;
        int samples = Math.ceilDiv(queries.length, step);
        int[] misses = new int[samples];
        boolean[] settled = new boolean[samples];
        float[] costs = new float[samples];
        float[] missed = new float[Effort.TOP_RUNG + 1];
        int rungs = 0;
        int total;
        double cost;
        do {
            Effort effort = new Effort().rung(k, rungs);
            workers.forEach(samples, 8, () -> {
                Searcher searcher = new Searcher();
                return sample -> {
                    if (!settled[sample]) {
                        misses[sample] = misses(searcher, nsg, sample * step, k, effort);
                        settled[sample] = misses[sample] == 0 && searcher.distanceComputations() > COSTLY;
                        costs[sample] = searcher.costInScans(nsg);
                    }
                };
            });
            total = Arrays.stream(misses).sum();
            cost = 0;
            for (float each : costs) {
                cost += each / samples;
            }
            // Counting one more than seen keeps a lucky sample from promising too much.
            missed[rungs++] = (total + 1f) / ((float) samples * k + 1);
        } while (total > 0 && cost < 1 && rungs < missed.length);
        for (int rung = rungs - 2; rung >= 0; rung--) {
            missed[rung] = Math.max(missed[rung], missed[rung + 1]);
        }
        return new Curve(Arrays.copyOf(missed, rungs), total == 0 || missed[rungs - 1] < 1e-3, margin);
    }

    /** A row as near as the true k-th counts as found. */
    private int misses(Searcher searcher, Nsg nsg, int query, int k, Effort effort) {
        int wanted = Math.min(k, truth[query].length);
        int found = searcher.search(nsg, queries[query], k, effort, absent[query]);
        int hits = 0;
        while (hits < Math.min(found, wanted) && searcher.distance(hits) <= truth[query][wanted - 1]) {
            hits++;
        }
        return wanted - hits;
    }
}
