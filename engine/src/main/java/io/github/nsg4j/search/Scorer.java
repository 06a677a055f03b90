package io.github.nsg4j.search;

import static io.github.nsg4j.kernels.Distances.TOGETHER;
import static io.github.nsg4j.kernels.Kernels.CODES;
import static io.github.nsg4j.kernels.Kernels.DISTANCES;
import static io.github.nsg4j.kernels.LittleEndian.FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.github.nsg4j.Metric;
import io.github.nsg4j.graph.Grid;
import io.github.nsg4j.graph.Precision;
import io.github.nsg4j.graph.Space;
import io.github.nsg4j.graph.Vectors;
import io.github.nsg4j.kernels.Codes;
import io.github.nsg4j.search.queue.Prefetcher;
import io.github.nsg4j.search.queue.Scored;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * One query's distances to a segment's vectors, at each precision.
 *
 * <p>A <em>score</em> is in the space's normalised units: the squared Euclidean distance, or under the inner product
 * the negated product with the query at unit length. A <em>distance</em> is in the metric's own units.
 */
final class Scorer {
    /** The most nodes whose vectors are worth fetching together. */
    static final int AT_ONCE = 64;

    /** Nearer than an eighth of the query's length, its four bits a value blur estimates more than the codes do. */
    private static final float CODES_RESOLVE = 1 / 64f;

    /** Nearer than this many times the grid's noise, rounding blurs scores by over 2%. */
    private static final float BYTES_RESOLVE = 100;

    /** Nearer than this, rounding to unit length in floats shows, and a row would not be at zero from itself. */
    private static final float COSINE_RESOLVES = 1e-10f;

    private static final float DEVIATIONS = 3;

    private final int[] planes = new int[Codes.PLANES * Codes.MAX_WORDS];
    private final Prefetcher prefetcher = new Prefetcher();
    private final long[] offsets = new long[TOGETHER];
    private final float[] sums = new float[16];
    private final long[] rows = new long[AT_ONCE];
    private float[] normalised = new float[0];
    private float[] onGrid = normalised;
    private float[] centred = normalised;
    private float[] spare = normalised;
    private float[] zeros = normalised;

    private Vectors vectors = Vectors.NONE;
    private float[] query = normalised;
    private float[] negatedSteps = normalised;
    private MemorySegment bytes = MemorySegment.NULL;
    private int byteWidth;
    private int dimension;
    private boolean dot;
    private boolean lossless;
    private double queryLength;
    private float gridOrigin;
    private float centredSquares;
    private float planeStep;
    private float scoreOfMean;
    private Precision precision = Precision.BYTES;
    private float resolution;

    void prepare(Vectors target, float[] raw) {
        Space space = target.space();
        vectors = target;
        query = raw;
        planeStep = 0;
        precision = Precision.BYTES;
        gridOrigin = 0;
        scoreOfMean = 0;
        bytes = target.bytes();
        dimension = space.dimension();
        byteWidth = space.grid().width();
        negatedSteps = space.grid().negatedSteps();
        lossless = space.grid().lossless();
        dot = space.metric() == Metric.DOT;
        if (normalised.length < space.width()) {
            normalised = new float[space.width()];
            onGrid = new float[space.width()];
            centred = new float[space.width()];
            spare = new float[space.width()];
            zeros = new float[space.width()];
        }
        if (dot) {
            prepareProduct(space);
        } else {
            prepareDifference(space);
        }
        Arrays.fill(onGrid, dimension, byteWidth, 0);
        Arrays.fill(centred, dimension, space.width(), 0);
        centredSquares = DISTANCES.sumOfSquares(centred, space.width());
    }

    private void prepareDifference(Space space) {
        space.normalise(query, normalised);
        Space.subtract(normalised, space.grid().low(), onGrid);
        Space.subtract(normalised, space.mean(), centred);
    }

    private void prepareProduct(Space space) {
        queryLength = Space.toUnit(query, dimension, normalised);
        float[] low = space.grid().low();
        for (int d = 0; d < dimension; d++) {
            onGrid[d] = normalised[d] * negatedSteps[d];
            gridOrigin -= normalised[d] * low[d];
            scoreOfMean -= normalised[d] * space.mean()[d];
        }
        System.arraycopy(normalised, 0, centred, 0, dimension);
    }

    /** Sets the precision of a walk's scores, and rotates and quantises the query if codes need it. */
    void startAt(Precision coarsest) {
        Space space = vectors.space();
        if (coarsest == Precision.CODES && planeStep == 0) {
            planeStep = CODES.toPlanes(space.rotation().apply(centred, spare), space.codeWords(), planes);
        }
        precision = coarsest;
        resolution = resolution(coarsest);
    }

    Precision precision() {
        return precision;
    }

    /** Moves to a precision that can rank nodes with this score, and returns whether that is another one. */
    boolean refineFor(float score) {
        if (!(score < resolution)) {
            return false;
        }
        startAt(score < resolution(Precision.BYTES) ? Precision.EXACT : Precision.BYTES);
        return true;
    }

    /** A score's magnitude, above zero. Products count from the mean's, as shifting the rows moves all alike. */
    float size(float score) {
        return Math.abs(score - scoreOfMean) + Float.MIN_NORMAL;
    }

    /** Whether scores can tell rows apart: not when they overflow, nor for the zero vector's products. */
    boolean scoresDiffer() {
        return dot ? queryLength > 0 : centredSquares < 1e24f;
    }

    /** The score below which a precision is too coarse to rank neighbours. */
    private float resolution(Precision of) {
        if (dot || of == Precision.EXACT) {
            return Float.NEGATIVE_INFINITY;
        }
        float noise = vectors.space().grid().noise();
        float ofBytes = (BYTES_RESOLVE * BYTES_RESOLVE + 4 * dimension) * noise * noise;
        return of == Precision.BYTES ? ofBytes : Math.max(ofBytes, CODES_RESOLVE * centredSquares);
    }

    /** The most that a node can score, in all but rare cases, and still be as near as one scoring this. */
    float likelyLimit(float score) {
        float noise = precision == Precision.EXACT ? 0 : vectors.space().grid().noise();
        return dot
                ? score + DEVIATIONS * noise + 1e-5f * Math.abs(score)
                : score + 2 * DEVIATIONS * noise * (float) Math.sqrt(score) + dimension * noise * noise + 1e-5f * score;
    }

    /** The most that a node within this distance can score by its bytes. */
    float certainLimit(float distance) {
        float score = toScore(distance);
        float error = vectors.space().grid().worstError();
        if (dot) {
            return score + error + 1e-4f * (Math.abs(score) + Math.abs(gridOrigin));
        }
        float reach = (float) Math.sqrt(Math.max(score, 0)) + error;
        return 1.0001f * reach * reach;
    }

    float toScore(float distance) {
        return vectors.space().toScore(distance, queryLength);
    }

    /** Starts the cache misses for the vectors of a range of {@link Scored} nodes. */
    void fetch(long[] nodes, int from, int to) {
        if (precision == Precision.EXACT && !lossless) {
            fetchExact(nodes, from, to);
        } else {
            prefetcher.fetch(bytes, nodes, from, to, byteWidth, byteWidth);
        }
    }

    /** Starts the cache misses that exact distances to these nodes, and their rows, will meet. */
    void fetchExact(long[] nodes, int from, int to) {
        for (int i = from; i < to; i++) {
            rows[i - from] = vectors.rowMap().firstRow(Scored.index(nodes[i]));
        }
        if (!lossless) {
            prefetcher.fetch(vectors.floats(), rows, 0, to - from, vectors.floatsAt(1), Float.BYTES * dimension);
        }
    }

    /** Scores the edges of one code group from the score of the node that they leave. */
    void estimate(MemorySegment blocks, long group, int words, float score, float[] out, int first) {
        CODES.estimate(blocks, group, words, planes, planeStep, score, out, first);
    }

    /** Gives each of a range of nodes its score. */
    void score(long[] nodes, int from, int to) {
        if (precision == Precision.EXACT && !lossless) {
            for (int i = from; i < to; i++) {
                int node = Scored.index(nodes[i]);
                nodes[i] = Scored.of(scoreFloats(node), node);
            }
            return;
        }
        for (int first = from; first < to; first += TOGETHER) {
            scoreBytes(nodes, first, Math.min(TOGETHER, to - first));
        }
    }

    float scoreOf(int node) {
        rows[0] = node;
        score(rows, 0, 1);
        return Scored.distance(rows[0]);
    }

    private void scoreBytes(long[] nodes, int first, int count) {
        for (int i = 0; i < TOGETHER; i++) {
            offsets[i] = Scored.index(nodes[first + Math.min(i, count - 1)]) * (long) byteWidth;
        }
        if (dot) {
            DISTANCES.dotToBytes(onGrid, byteWidth, bytes, offsets, count, sums);
        } else {
            DISTANCES.squaredToBytes(onGrid, negatedSteps, byteWidth, bytes, offsets, count, sums);
        }
        for (int i = 0; i != count; i++) {
            int node = Scored.index(nodes[first + i]);
            nodes[first + i] = Scored.of(isOutlier(node) ? scoreFloats(node) : gridOrigin + sums[i], node);
        }
    }

    boolean isOutlier(int node) {
        return !lossless && bytes.get(JAVA_BYTE, (long) node * byteWidth) == Grid.OFF_GRID;
    }

    private float scoreFloats(int node) {
        long at = vectors.floatsAt(vectors.rowMap().firstRow(node));
        float score = floatScore(at);
        return Float.isFinite(score)
                ? score
                : Math.clamp(toScore(distanceInDoubles(at)), -Float.MAX_VALUE, Float.MAX_VALUE);
    }

    /** Not finite when a float cannot hold a step on the way. */
    private float floatScore(long at) {
        MemorySegment floats = vectors.floats();
        float scale = vectors.space().scale();
        if (dot) {
            return -DISTANCES.dot(normalised, dimension, floats, at, scale);
        }
        if (vectors.space().metric() == Metric.COSINE) {
            float squares = DISTANCES.squared(zeros, dimension, floats, at, 1);
            scale = Space.inRange(squares) ? (float) (1 / Math.sqrt(squares)) : Float.NaN;
        }
        return DISTANCES.squared(normalised, dimension, floats, at, scale);
    }

    /** The squared distance between two nodes, in the units of scores. */
    float squaredBetween(int a, int b) {
        return DISTANCES.squaredBetweenBytes(
                negatedSteps, byteWidth, bytes, (long) a * byteWidth, (long) b * byteWidth);
    }

    /** A {@link Scored} node's squared distance from the query, which under the inner product takes the node's length. */
    float squaredFromQuery(long scored) {
        if (!dot) {
            return Scored.distance(scored);
        }
        float length = length(Scored.index(scored));
        return 2 * length * (length + Scored.distance(scored));
    }

    /** Under the inner product, whether a node is under half as long as the mean. */
    boolean isShort(int node) {
        return dot && 2 * length(node) < Space.length(vectors.space().mean(), dimension);
    }

    private float length(int node) {
        vectors.read(vectors.rowMap().firstRow(node), spare);
        return (float) (Space.length(spare, dimension) * vectors.space().scale());
    }

    /** Whether the best product found is about zero or more, and the grid has room for positive ones. */
    boolean mayHideProducts(float bestScore) {
        if (!dot || bestScore > scoreOfMean / 4) {
            return false;
        }
        float bestPossible = gridOrigin;
        for (int d = 0; d < dimension; d++) {
            bestPossible += Grid.TOP_LEVEL * Math.min(onGrid[d], 0);
        }
        return bestPossible < 0;
    }

    /** Lets go of the segment and the query. */
    void leave() {
        vectors = Vectors.NONE;
        bytes = MemorySegment.NULL;
        query = normalised;
        negatedSteps = normalised;
    }

    /** Whether scoring by bytes loses nothing. */
    boolean lossless() {
        return lossless;
    }

    /** The exact distance to a node, given its score if {@link #lossless}. */
    float distance(int node, float score) {
        if (lossless) {
            return Float.isFinite(score) ? (float) Math.sqrt(score) : (float) Space.length(onGrid, dimension);
        }
        long at = vectors.floatsAt(vectors.rowMap().firstRow(node));
        // The query as given: at unit length, products of whole numbers would no longer be whole.
        float exact = dot ? -DISTANCES.dot(query, dimension, vectors.floats(), at, 1) : floatScore(at);
        if (!Space.inRange(Math.abs(exact)) || (vectors.space().metric() == Metric.COSINE && exact < COSINE_RESOLVES)) {
            return distanceInDoubles(at);
        }
        return switch (vectors.space().metric()) {
            case L2 -> (float) Math.sqrt(exact) / vectors.space().scale();
            case COSINE -> Math.min(exact / 2, 2);
            case DOT -> exact;
        };
    }

    private float distanceInDoubles(long at) {
        double differences = 0;
        double products = 0;
        double querySquares = 0;
        double rowSquares = 0;
        for (int d = 0; d < dimension; d++) {
            double value = vectors.floats().get(FLOAT, at + (long) Float.BYTES * d);
            differences += (query[d] - value) * (query[d] - value);
            products += query[d] * value;
            querySquares += (double) query[d] * query[d];
            rowSquares += value * value;
        }
        return (float)
                switch (vectors.space().metric()) {
                    case L2 -> Math.sqrt(differences);
                    case COSINE -> Math.clamp(1 - products / Math.sqrt(querySquares * rowSquares), 0, 2);
                    case DOT -> 0 - products;
                };
    }
}
