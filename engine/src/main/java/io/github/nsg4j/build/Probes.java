package io.github.nsg4j.build;

import io.github.nsg4j.Metric;
import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.graph.Space;
import io.github.nsg4j.graph.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Queries to calibrate on.
 *
 * @param absent for each query, a node to treat as missing, or {@link Edges#NONE}
 * @param margins for each measured k, the share of a search's allowed misses that these queries may have
 */
@SuppressWarnings("ArrayRecordComponent")
record Probes(float[][] queries, int[] absent, List<Float> margins) {
    /**
     * Real queries may be unlike the rows, so sampled rows must miss well under what a search allows. Leaving a row out
     * already makes its very nearest harder to find, as their edges ran through it.
     */
    private static final List<Float> MARGINS_FOR_ROWS = List.of(0.6f, 0.33f, 0.25f);

    private static final List<Float> MARGINS_FOR_PRODUCTS = List.of(0.25f, 0.25f, 0.25f);
    private static final List<Float> MARGINS_FOR_STRANGERS = List.of(0.25f, 0.25f, 0.25f);
    private static final List<Float> MARGINS_FOR_QUERIES = List.of(0.7f, 0.7f, 0.7f);

    /** No query is harder than these, so they count as the user's own do, except that k = 1 has few misses to count. */
    private static final List<Float> MARGINS_FOR_OPPOSITES = List.of(0.4f, 0.7f, 0.7f);

    private static final int STRANGERS = 192;
    private static final int ROWS_A_STRANGER = 4;

    /** The user's own. */
    static Probes given(float[][] queries) {
        return ofWhole(queries, MARGINS_FOR_QUERIES);
    }

    /** Sampled rows, each searched for as if it were not in the index. */
    static Probes rows(Nsg nsg) {
        Vectors vectors = nsg.vectors();
        int nodes = vectors.rowMap().nodes();
        // Exact search is the cost, so small segments can afford more samples.
        long affordable = (1L << 32) / ((long) nodes * vectors.space().grid().width());
        int[] sampled = Truth.sample(nodes, Math.clamp(affordable, 384, 1024));
        int[] absent = new int[sampled.length];
        for (int i = 0; i < sampled.length; i++) {
            // Walks start from hubs and the navigating node, so those cannot be left out.
            for (int tries = 0; tries < 3 && isEntry(nsg, sampled[i]); tries++) {
                sampled[i] = (sampled[i] + 1) % nodes;
            }
            absent[i] = isEntry(nsg, sampled[i]) ? Edges.NONE : sampled[i];
        }
        boolean dot = vectors.space().metric() == Metric.DOT;
        float[][] queries = Truth.vectorsOf(vectors, sampled);
        return new Probes(
                dot ? directions(queries, 1) : queries, absent, dot ? MARGINS_FOR_PRODUCTS : MARGINS_FOR_ROWS);
    }

    /**
     * Queries with the rows' mean and spread that belong to none of their clusters. For the inner product, the opposites
     * of rows, whose products may all be negative.
     */
    static Probes strangers(Vectors vectors) {
        Space space = vectors.space();
        int[] nodes = new SplittableRandom(space.seed())
                .ints((long) ROWS_A_STRANGER * STRANGERS, 0, vectors.rowMap().nodes())
                .toArray();
        float[][] rows = Truth.vectorsOf(vectors, nodes);
        if (space.metric() == Metric.DOT) {
            return ofWhole(directions(Arrays.copyOf(rows, STRANGERS), -1), MARGINS_FOR_OPPOSITES);
        }
        float[][] queries = new float[STRANGERS][];
        Arrays.setAll(
                queries, i -> blend(space, Arrays.copyOfRange(rows, ROWS_A_STRANGER * i, ROWS_A_STRANGER * (i + 1))));
        return ofWhole(queries, MARGINS_FOR_STRANGERS);
    }

    private static Probes ofWhole(float[][] queries, List<Float> margins) {
        int[] absent = new int[queries.length];
        Arrays.fill(absent, Edges.NONE);
        return new Probes(queries, absent, margins);
    }

    private static boolean isEntry(Nsg nsg, int node) {
        return node % Recipe.HUB_SPAN == 0 || node == nsg.edges().navigating();
    }

    /** Only a query's direction matters to the inner product, and a product of two rows may not fit a float. */
    private static float[][] directions(float[][] rows, float sign) {
        for (float[] row : rows) {
            Space.toUnit(row, row.length, row);
            Space.multiply(row, row.length, sign, row);
        }
        return rows;
    }

    /** The mean, plus the rows with alternating signs. */
    private static float[] blend(Space space, float[][] rows) {
        for (float[] row : rows) {
            space.normalise(row, row);
        }
        float[] blend = new float[space.dimension()];
        for (int d = 0; d < blend.length; d++) {
            double sum = 0;
            for (int i = 0; i < rows.length; i++) {
                sum += i % 2 == 0 ? rows[i][d] : -rows[i][d];
            }
            double value = (space.mean()[d] + sum / Math.sqrt(rows.length)) / space.scale();
            // An outlier may have overflowed on the way.
            blend[d] = Float.isFinite((float) value) ? (float) value : 0;
        }
        return space.metric() == Metric.COSINE && Space.length(blend, blend.length) == 0 ? rows[0] : blend;
    }
}
