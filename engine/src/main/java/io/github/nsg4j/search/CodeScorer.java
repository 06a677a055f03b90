package io.github.nsg4j.search;

import static io.github.nsg4j.kernels.Kernels.CODES;

import io.github.nsg4j.graph.NodeCodes;
import io.github.nsg4j.graph.Vectors;
import io.github.nsg4j.kernels.Codes;
import io.github.nsg4j.search.queue.Prefetcher;
import io.github.nsg4j.search.queue.Scored;

/** Estimates scores from the nodes' own codes, and knows how far off they may be. */
final class CodeScorer {
    /** The variance that eight bits a value add to a product with the query, at unit lengths. */
    private static final float QUERY_SQUARED_ERROR = 0.0002f;

    private final Query query;
    private final Prefetcher prefetcher = new Prefetcher();
    private final float[] estimates = new float[Scorer.AT_ONCE + Codes.LINE];
    private NodeCodes codes = NodeCodes.NONE;
    private short[] multipliers = new short[0];
    private float unit;
    private float offset;

    CodeScorer(Query query) {
        this.query = query;
    }

    /** Estimates will be lower than is likeliest by this many of each node's own standard deviations. */
    void prepare(Vectors vectors, float deviations) {
        codes = vectors.codes();
        if (multipliers.length < codes.multipliers()) {
            multipliers = new short[codes.multipliers()];
        }
        float[] rotated = query.rotated(vectors.space());
        unit = codes.unitFor(rotated);
        offset = unit * codes.toMultipliers(rotated, unit, multipliers)
                + deviations * deviationASlope(Float.POSITIVE_INFINITY);
    }

    void leave() {
        codes = NodeCodes.NONE;
    }

    void fetch(long[] nodes, int from, int to) {
        prefetcher.fetch(codes.memory(), nodes, from, to, codes.bytesANode(), codes.bytesANode());
    }

    void score(long[] nodes, int from, int to) {
        CODES.estimateNodes(
                codes.memory(),
                codes.words(),
                nodes,
                from,
                to,
                multipliers,
                codes.fieldBits(),
                offset,
                unit,
                estimates);
        float shared = query.dot ? query.scoreOfMean : query.centredSquares;
        for (int i = from; i != to; i++) {
            nodes[i] = Scored.of(shared + estimates[i - from], Scored.index(nodes[i]));
        }
    }

    /** The standard deviation of a {@link Scored} node's estimate. */
    float deviation(long scored) {
        return -codes.slope(Scored.index(scored))
                * deviationASlope(query.dot ? Float.POSITIVE_INFINITY : Scored.distance(scored));
    }

    /** A code errs only on the part of the query at right angles to the node, which is no longer than their distance. */
    private float deviationASlope(float squaredDistance) {
        float across = Math.clamp(squaredDistance, 0, query.centredSquares);
        return (float) Math.sqrt(codes.squaredError() * across + QUERY_SQUARED_ERROR * query.centredSquares);
    }

    /** The squared distance below which an estimate errs by about a third. */
    float resolution() {
        return query.centredSquares / (float) Math.sqrt(query.dimension);
    }
}
