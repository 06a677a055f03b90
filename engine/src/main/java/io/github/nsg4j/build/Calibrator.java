package io.github.nsg4j.build;

import io.github.nsg4j.Metric;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.graph.Precision;
import io.github.nsg4j.graph.Vectors;
import io.github.nsg4j.search.Calibration;
import io.github.nsg4j.search.Calibration.Curve;
import io.github.nsg4j.search.Effort;
import io.github.nsg4j.search.Remoteness;
import io.github.nsg4j.search.Scored;
import io.github.nsg4j.search.Searcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Measures the recall that each rung of effort gives, against exact search. */
final class Calibrator {
    private static final int PROBE_K = 10;
    private static final int PROBE_RUNG = 10;
    private static final int SELF_SEARCHES = 4096;

    /** Data has clusters when most strangers end this much beyond the bounds. In many dimensions they all end just beyond. */
    private static final float CLEAR_GAP = 1.2f;

    private final Probes probes;
    private final float[][] queries;
    private final Workers workers;

    /** For each query, the distances to its nearest nodes, nearest first. */
    private final float[][] truth;

    Calibrator(Vectors vectors, Probes probes, Workers workers) {
        this.probes = probes;
        this.workers = workers.silent();
        queries = probes.queries();
        long[][] nearest = Truth.nearest(vectors, queries, Calibration.KS.getLast() + 1, workers);
        truth = new float[queries.length][];
        Arrays.setAll(truth, query -> distancesWithout(probes.absent()[query], nearest[query], vectors));
    }

    private static float[] distancesWithout(int node, long[] nearest, Vectors vectors) {
        float[] distances = new float[nearest.length];
        int count = 0;
        for (long scored : nearest) {
            distances[count] = Scored.distance(scored);
            count += vectors.rowMap().node(Scored.index(scored)) == node ? 0 : 1;
        }
        return Arrays.copyOf(distances, count);
    }

    Calibration measure(Nsg nsg) {
        Nsg distinct = nsg.onePerNode();
        List<Curve> curves = curves(distinct);
        return new Calibration(curves, selfRung(distinct, new Calibration(curves, 0)));
    }

    /**
     * Adds curves for queries that lie far from all rows, if ordinary ones can. A row of a cluster finds its neighbours
     * within it, and says nothing of the effort to choose between clusters.
     */
    Calibration withFarCurves(Nsg nsg, Calibration near) {
        Nsg distinct = nsg.onePerNode();
        Remoteness remoteness = Remoteness.of(truth, nsg.vectors().space());
        Probes strangers = Probes.strangers(nsg.vectors());
        if (Calibration.KS.stream().noneMatch(k -> oftenEndFar(distinct, strangers, k, remoteness.times(CLEAR_GAP)))) {
            return near;
        }
        Calibrator calibrator = new Calibrator(nsg.vectors(), strangers, workers);
        return near.withFar(remoteness, new Calibration(calibrator.curves(distinct), 0));
    }

    private boolean oftenEndFar(Nsg nsg, Probes strangers, int k, Remoteness remoteness) {
        float[][] vectors = strangers.queries();
        Trials.Trial endsFar = (searcher, sample, effort) -> {
            searcher.search(nsg, vectors[sample], k, effort, Edges.NONE);
            return searcher.endedFar(remoteness) ? 1 : 0;
        };
        int far = new Trials(nsg, vectors.length, workers, () -> endsFar).missesAt(new Effort().beam(k + 1));
        return 2 * far >= vectors.length;
    }

    private List<Curve> curves(Nsg nsg) {
        List<Curve> curves = new ArrayList<>();
        for (int k : Calibration.KS) {
            curves.add(curve(nsg, k, probes.margins().get(curves.size())));
        }
        return curves;
    }

    /** Whether exact scoring misses far less at the same effort. If not, the data is hard and the codes are not to blame. */
    boolean gainsFromExactScoring(Nsg nsg) {
        return 2 * missesAtProbe(nsg.scoredBy(Precision.EXACT)) < missesAtProbe(nsg);
    }

    private int missesAtProbe(Nsg nsg) {
        return trials(nsg.onePerNode(), PROBE_K, 1).missesAt(new Effort().rung(PROBE_K, PROBE_RUNG));
    }

    /** The rung from which a search for a stored vector all but always finds it. */
    private int selfRung(Nsg nsg, Calibration measured) {
        float usual = measured.rung(1, SearchOptions.top(1).recall());
        // Under the inner product a vector is not its own nearest, and a scan finds anything.
        if (nsg.vectors().space().metric() == Metric.DOT || usual > Effort.TOP_RUNG) {
            return 0;
        }
        int[] nodes = Truth.sample(nsg.edges().nodes(), SELF_SEARCHES);
        Trials trials = new Trials(nsg, nodes.length, workers, () -> selfSearch(nsg, nodes));
        int enough = 0;
        // On hard data, the cheap rungs settle most searches before they grow long.
        for (int rung = (int) Math.min(usual, PROBE_RUNG); rung <= Math.max(usual, enough); rung++) {
            if (trials.missesAt(new Effort().rung(1, rung)) > nodes.length / SELF_SEARCHES) {
                enough = Math.min(rung + 1, Effort.TOP_RUNG);
            }
        }
        return enough <= usual ? 0 : enough;
    }

    private static Trials.Trial selfSearch(Nsg nsg, int[] nodes) {
        Vectors vectors = nsg.vectors();
        float[] vector = new float[vectors.space().dimension()];
        return (searcher, sample, effort) -> {
            int row = vectors.rowMap().firstRow(nodes[sample]);
            vectors.read(row, vector);
            int found = searcher.search(nsg, vector, 1, effort, Edges.NONE);
            return found == 1 && (searcher.row(0) == row || searcher.distance(0) <= rounding(nsg)) ? 0 : 1;
        };
    }

    private Curve curve(Nsg nsg, int k, float margin) {
        // A larger k gives more neighbours to count for each query, and costs more.
        int step = k > 10 && queries.length > 256 ? 2 : 1;
        float neighbours = (float) Math.ceilDiv(queries.length, step) * k;
        Trials trials = trials(nsg, k, step);
        float[] missed = new float[Effort.TOP_RUNG + 1];
        int rungs = 0;
        int total;
        do {
            total = trials.missesAt(new Effort().rung(k, rungs));
            // Counting one more than seen keeps a lucky sample from promising too much.
            missed[rungs++] = (total + 1) / (neighbours + 1);
        } while (total > 0 && !trials.costAsMuchAsScans() && rungs < missed.length);
        for (int rung = rungs - 2; rung >= 0; rung--) {
            missed[rung] = Math.max(missed[rung], missed[rung + 1]);
        }
        return new Curve(Arrays.copyOf(missed, rungs), total == 0 || missed[rungs - 1] < 1e-3, margin);
    }

    /** Searches for every step-th query. */
    private Trials trials(Nsg nsg, int k, int step) {
        return new Trials(
                nsg,
                Math.ceilDiv(queries.length, step),
                workers,
                () -> (searcher, sample, effort) -> misses(searcher, nsg, sample * step, k, effort));
    }

    /** A row as near as the true k-th counts as found. */
    private int misses(Searcher searcher, Nsg nsg, int query, int k, Effort effort) {
        int wanted = Math.min(k, truth[query].length);
        int found = searcher.search(nsg, queries[query], k, effort, probes.absent()[query]);
        int hits = 0;
        while (hits < Math.min(found, wanted) && searcher.distance(hits) <= truth[query][wanted - 1] + rounding(nsg)) {
            hits++;
        }
        return wanted - hits;
    }

    /** Multiples of one vector differ under cosine by rounding alone, and no graph can rank those. */
    private static float rounding(Nsg nsg) {
        return nsg.vectors().space().metric() == Metric.COSINE ? 1e-12f : 0;
    }
}
