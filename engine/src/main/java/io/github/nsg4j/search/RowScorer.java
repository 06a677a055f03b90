package io.github.nsg4j.search;

import static io.github.nsg4j.kernels.Kernels.DISTANCES;
import static io.github.nsg4j.kernels.LittleEndian.FLOAT;
import static io.github.nsg4j.kernels.LittleEndian.LONG;

import io.github.nsg4j.Metric;
import io.github.nsg4j.graph.Encoding;
import io.github.nsg4j.graph.Space;
import io.github.nsg4j.graph.Vectors;
import io.github.nsg4j.search.queue.Prefetcher;
import io.github.nsg4j.search.queue.Scored;
import io.github.nsg4j.store.Advice;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Exact scores and distances, from the vectors as they were given. */
final class RowScorer {
    /** Nearer than this, rounding to unit length in floats shows, and a row would not be at zero from itself. */
    private static final float COSINE_RESOLVES = 1e-10f;

    private final Query query;
    private final Prefetcher prefetcher = new Prefetcher();
    private final long[] wanted = new long[Scorer.AT_ONCE];
    private Vectors vectors = Vectors.NONE;
    private Metric metric = Metric.L2;
    private int dimension;
    private int rowBytes;
    private boolean inFloats;
    private long[] queryBits = new long[0];
    private long[] otherBits = queryBits;
    private float[] zeros = new float[0];
    private float[] row = zeros;
    private float[] other = zeros;

    /** A row that is not stored as floats is decoded to here, as the kernels read no arrays of rows. */
    private MemorySegment decoded = MemorySegment.NULL;

    RowScorer(Query query) {
        this.query = query;
    }

    void prepare(Vectors target) {
        vectors = target;
        metric = target.space().metric();
        dimension = target.space().dimension();
        rowBytes = target.rowBytes();
        inFloats = target.rows().encoding() == Encoding.FLOAT32
                && target.rows().memory().byteSize() > 0;
        if (zeros.length < dimension) {
            zeros = new float[dimension];
            row = new float[dimension];
            other = new float[dimension];
            queryBits = new long[Math.ceilDiv(dimension, Long.SIZE)];
            otherBits = new long[queryBits.length];
        }
        if (!inFloats && decoded.byteSize() < (long) Float.BYTES * dimension) {
            decoded = Arena.ofAuto().allocate((long) Float.BYTES * dimension, 64);
        }
        for (int d = 0; metric == Metric.HAMMING && d < dimension; d += Long.SIZE) {
            queryBits[d / Long.SIZE] = Encoding.pack(query.raw, d, dimension);
        }
    }

    void leave() {
        vectors = Vectors.NONE;
    }

    /** Starts the disk reads and cache misses for the rows of a range of {@link Scored} nodes. */
    void fetch(long[] nodes, int from, int to) {
        MemorySegment memory = vectors.rows().memory();
        for (int i = from; i < to; i++) {
            wanted[i - from] = vectors.storedRow(Scored.index(nodes[i]));
        }
        for (int i = 0; vectors.rows().onDemand() && !vectors.rows().byNode() && i < to - from; i++) {
            Advice.willNeed(memory, wanted[i] * rowBytes, rowBytes);
        }
        if (memory.byteSize() > 0 && rowBytes >= Integer.BYTES) {
            prefetcher.fetch(memory, wanted, 0, to - from, rowBytes, rowBytes);
        }
    }

    float score(int node) {
        if (metric == Metric.HAMMING) {
            return differingBits(queryBits, node);
        }
        long at = load(node);
        float score = scoreAgainst(query.normalised, query.dot, at);
        return Float.isFinite(score)
                ? score
                : Math.clamp(
                        vectors.space().toScore(distanceInDoubles(at), query.length),
                        -Float.MAX_VALUE,
                        Float.MAX_VALUE);
    }

    float distance(int node) {
        if (metric == Metric.HAMMING) {
            return differingBits(queryBits, node);
        }
        long at = load(node);
        // The query as given: at unit length, products of whole numbers would no longer be whole.
        float exact = query.dot
                ? -DISTANCES.dot(query.raw, dimension, floats(), at, 1)
                : scoreAgainst(query.normalised, false, at);
        if (!Space.inRange(Math.abs(exact)) || (metric == Metric.COSINE && exact < COSINE_RESOLVES)) {
            return distanceInDoubles(at);
        }
        return switch (metric) {
            case L2 -> (float) Math.sqrt(exact) / vectors.space().scale();
            case COSINE -> Math.min(exact / 2, 2);
            case DOT, HAMMING -> exact;
        };
    }

    /** Writes the squared distances from the first of a range of {@link Scored} nodes to the others. */
    void squaredFromFirst(long[] nodes, int first, int to, float[] out) {
        fetch(nodes, first, to);
        int node = Scored.index(nodes[first]);
        if (metric == Metric.HAMMING) {
            MemorySegment.copy(
                    vectors.rows().memory(), LONG, (long) node * rowBytes, otherBits, 0, rowBytes / Long.BYTES);
        } else {
            vectors.read(vectors.rowMap().firstRow(node), other);
            vectors.space().normalise(other, other);
        }
        for (int i = first + 1; i < to; i++) {
            int next = Scored.index(nodes[i]);
            out[i - first - 1] =
                    metric == Metric.HAMMING ? differingBits(otherBits, next) : scoreAgainst(other, false, load(next));
        }
    }

    /** A node's length, in normalised units. */
    float length(int node) {
        vectors.read(vectors.rowMap().firstRow(node), row);
        return (float) (Space.length(row, dimension) * vectors.space().scale());
    }

    private int differingBits(long[] bits, int node) {
        return DISTANCES.differingBits(
                bits, rowBytes / Long.BYTES, vectors.rows().memory(), (long) node * rowBytes);
    }

    /** Returns where the node's vector lies in {@link #floats}. */
    private long load(int node) {
        if (inFloats) {
            return (long) rowBytes * vectors.storedRow(node);
        }
        vectors.read(vectors.rowMap().firstRow(node), row);
        MemorySegment.copy(row, 0, decoded, FLOAT, 0, dimension);
        return 0;
    }

    private MemorySegment floats() {
        return inFloats ? vectors.rows().memory() : decoded;
    }

    /** Not finite when a float cannot hold a step on the way. */
    private float scoreAgainst(float[] normalised, boolean product, long at) {
        MemorySegment floats = floats();
        float scale = vectors.space().scale();
        if (product) {
            return -DISTANCES.dot(normalised, dimension, floats, at, scale);
        }
        if (metric == Metric.COSINE) {
            float squares = DISTANCES.squared(zeros, dimension, floats, at, 1);
            scale = Space.inRange(squares) ? (float) (1 / Math.sqrt(squares)) : Float.NaN;
        }
        return DISTANCES.squared(normalised, dimension, floats, at, scale);
    }

    private float distanceInDoubles(long at) {
        double differences = 0;
        double products = 0;
        double querySquares = 0;
        double rowSquares = 0;
        for (int d = 0; d < dimension; d++) {
            double asked = query.raw[d];
            double value = floats().get(FLOAT, at + (long) Float.BYTES * d);
            differences += (asked - value) * (asked - value);
            products += asked * value;
            querySquares += asked * asked;
            rowSquares += value * value;
        }
        return (float)
                switch (metric) {
                    case L2 -> Math.sqrt(differences);
                    case COSINE -> Math.clamp(1 - products / Math.sqrt(querySquares * rowSquares), 0, 2);
                    case DOT -> 0 - products;
                    case HAMMING -> differences;
                };
    }
}
