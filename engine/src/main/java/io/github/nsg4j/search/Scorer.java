package io.github.nsg4j.search;

import static io.github.nsg4j.kernels.Kernels.CODES;

import io.github.nsg4j.graph.Precision;
import io.github.nsg4j.graph.Space;
import io.github.nsg4j.graph.Vectors;
import io.github.nsg4j.search.queue.Scored;
import java.lang.foreign.MemorySegment;

/**
 * One query's distances to a segment's vectors, at one precision at a time.
 *
 * <p>A <em>score</em> is in the space's normalised units: the squared Euclidean distance, or under the inner product
 * the negated product with the query at unit length. A <em>distance</em> is in the metric's own units.
 */
final class Scorer {
    /** The most nodes that are fetched or scored together. */
    static final int AT_ONCE = 64;

    /** Nearer than an eighth of the query's length, its four bits a value blur estimates more than edges' codes do. */
    private static final float EDGE_CODES_RESOLVE = 1 / 64f;

    private final Query query = new Query();
    private final RowScorer rows = new RowScorer(query);
    private final ByteScorer bytes = new ByteScorer(query, rows);
    private final CodeScorer codes = new CodeScorer(query);
    private final long[] single = new long[1];
    private Vectors vectors = Vectors.NONE;
    private Precision precision = Precision.EXACT;
    private boolean byBytes;
    private boolean scoresAreDistances;
    private float resolution;

    void prepare(Vectors target, float[] raw) {
        vectors = target;
        query.prepare(target.space(), raw);
        rows.prepare(target);
        bytes.prepare(target);
        startAt(Precision.EXACT);
    }

    /** Sets the precision of a walk's scores. */
    void startAt(Precision coarsest) {
        startAt(coarsest, 0);
    }

    /** Sets the cheapest precision for a scan. Estimates are lowered by so many deviations; infinity rules them out. */
    void startScan(float deviations) {
        boolean estimates = vectors.hasCodes() && deviations < Float.POSITIVE_INFINITY && query.tellsRowsApart();
        startAt(estimates ? Precision.NODE_CODES : vectors.hasBytes() ? Precision.BYTES : Precision.EXACT, deviations);
    }

    private void startAt(Precision coarsest, float deviations) {
        precision = coarsest;
        byBytes = coarsest == Precision.CODES
                || coarsest == Precision.BYTES
                || (coarsest == Precision.EXACT && vectors.bytesAreExact());
        scoresAreDistances = byBytes && vectors.bytesAreExact() && !query.dot;
        if (coarsest == Precision.CODES) {
            query.quantise(vectors.space());
        } else if (coarsest == Precision.NODE_CODES) {
            codes.prepare(vectors, deviations);
        }
        resolution = query.dot ? Float.NEGATIVE_INFINITY : resolution(coarsest);
    }

    /** The score below which a precision is too coarse to rank neighbours. */
    private float resolution(Precision of) {
        return switch (of) {
            case CODES -> Math.max(bytes.resolution(), EDGE_CODES_RESOLVE * query.centredSquares);
            case NODE_CODES -> codes.resolution();
            case BYTES -> bytes.resolution();
            case EXACT -> Float.NEGATIVE_INFINITY;
        };
    }

    Precision precision() {
        return precision;
    }

    /** Moves to a precision that can rank nodes with this score, and returns whether that is another one. */
    boolean refineFor(float score) {
        if (!(score < resolution)) {
            return false;
        }
        startAt(vectors.hasBytes() && score >= bytes.resolution() ? Precision.BYTES : Precision.EXACT);
        return true;
    }

    /** A score's magnitude, above zero. Products count from the mean's, as shifting the rows moves all alike. */
    float size(float score) {
        return Math.abs(score - query.scoreOfMean) + Float.MIN_NORMAL;
    }

    boolean scoresDiffer() {
        return query.tellsRowsApart();
    }

    /** Unless scores are estimates: the most that a node can score, in all but rare cases, and be as near as this. */
    float likelyLimit(float score) {
        return (byBytes ? bytes.likelyLimit(score) : score) + 1e-5f * Math.abs(score);
    }

    /** The most that a node within this distance can score, but for the errors of estimates. */
    float certainLimit(float distance) {
        float score = toScore(distance);
        return byBytes
                ? bytes.certainLimit(score)
                : score + 1e-4f * (Math.min(Math.abs(score), Float.MAX_VALUE) + Math.abs(query.scoreOfMean)) + 1e-10f;
    }

    /** The standard deviation of a {@link Scored} node's score if that is an estimate, and otherwise zero. */
    float deviation(long scored) {
        return precision == Precision.NODE_CODES ? codes.deviation(scored) : 0;
    }

    float toScore(float distance) {
        return vectors.space().toScore(distance, query.length);
    }

    /** Starts the cache misses for scoring a range of {@link Scored} nodes. */
    void fetch(long[] nodes, int from, int to) {
        if (byBytes) {
            bytes.fetch(nodes, from, to);
        } else if (precision == Precision.NODE_CODES) {
            codes.fetch(nodes, from, to);
        } else {
            rows.fetch(nodes, from, to);
        }
    }

    /** Gives each of a range of nodes its score. */
    void score(long[] nodes, int from, int to) {
        if (byBytes) {
            bytes.score(nodes, from, to);
        } else if (precision == Precision.NODE_CODES) {
            codes.score(nodes, from, to);
        } else {
            for (int i = from; i < to; i++) {
                nodes[i] = Scored.of(rows.score(Scored.index(nodes[i])), Scored.index(nodes[i]));
            }
        }
    }

    float scoreOf(int node) {
        single[0] = node;
        score(single, 0, 1);
        return Scored.distance(single[0]);
    }

    /** Scores the edges of one code group from the score of the node that they leave. */
    void estimate(MemorySegment blocks, long group, int words, float score, float[] out, int first) {
        CODES.estimate(blocks, group, words, query.planes, query.planeStep, score, out, first);
    }

    /** Whether {@link #distance} reads no vector. */
    boolean scoresAreDistances() {
        return scoresAreDistances;
    }

    /** Starts the reads that exact distances to these nodes, and their rows, will need. */
    void fetchExact(long[] nodes, int from, int to) {
        rows.fetch(nodes, from, to);
        if (vectors.bytesAreExact() && !byBytes) {
            bytes.fetch(nodes, from, to);
        }
    }

    /** The exact distance to a {@link Scored} node. */
    float distance(long scored) {
        if (scoresAreDistances) {
            return bytes.exactDistance(Scored.distance(scored));
        }
        return vectors.bytesAreExact() && !query.dot
                ? bytes.exactDistance(scoreByBytes(scored))
                : rows.distance(Scored.index(scored));
    }

    private float scoreByBytes(long scored) {
        single[0] = scored;
        bytes.score(single, 0, 1);
        return Scored.distance(single[0]);
    }

    /** Writes the squared distances from the first of a range of {@link Scored} nodes to the others. */
    void squaredFromFirst(long[] nodes, int first, int to, float[] out) {
        if (!vectors.hasBytes()) {
            rows.squaredFromFirst(nodes, first, to, out);
            return;
        }
        for (int i = first + 1; i < to; i++) {
            out[i - first - 1] = bytes.squaredBetween(Scored.index(nodes[first]), Scored.index(nodes[i]));
        }
    }

    /** A {@link Scored} node's squared distance from the query, which under the inner product takes the node's length. */
    float squaredFromQuery(long scored) {
        if (!query.dot) {
            return Scored.distance(scored);
        }
        float length = rows.length(Scored.index(scored));
        return 2 * length * (length + Scored.distance(scored));
    }

    boolean isOutlier(int node) {
        return vectors.hasBytes() && bytes.isOutlier(node);
    }

    /** Under the inner product, whether a node is under half as long as the mean. */
    boolean isShort(int node) {
        return query.dot && 2 * rows.length(node) < Space.length(vectors.space().mean(), query.dimension);
    }

    /** Whether the best product found is about zero or more, and the grid has room for positive ones. */
    boolean mayHideProducts(float bestScore) {
        return query.dot && bestScore <= query.scoreOfMean / 4 && bytes.bestPossible() < 0;
    }

    /** Lets go of the segment and the query. */
    void leave() {
        vectors = Vectors.NONE;
        query.leave();
        rows.leave();
        bytes.leave();
        codes.leave();
    }
}
