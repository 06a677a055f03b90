package io.github.nsg4j.search;

import static io.github.nsg4j.kernels.Distances.TOGETHER;
import static io.github.nsg4j.kernels.Kernels.DISTANCES;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.github.nsg4j.graph.Grid;
import io.github.nsg4j.graph.Space;
import io.github.nsg4j.graph.Vectors;
import io.github.nsg4j.search.queue.Prefetcher;
import io.github.nsg4j.search.queue.Scored;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Scores from the 8-bit form of the vectors. Outliers, which lie off its grid, are scored exactly. */
final class ByteScorer {
    /** Nearer than this many times the grid's noise, rounding blurs scores by over 2%. */
    private static final float RESOLVES = 100;

    private static final float DEVIATIONS = 3;

    private final Query query;
    private final RowScorer rows;
    private final Prefetcher prefetcher = new Prefetcher();
    private final long[] offsets = new long[TOGETHER];
    private final float[] sums = new float[16];
    private float[] onGrid = new float[0];
    private Grid grid = Vectors.NONE.space().grid();
    private MemorySegment bytes = MemorySegment.NULL;
    private int width;
    private float gridOrigin;

    ByteScorer(Query query, RowScorer rows) {
        this.query = query;
        this.rows = rows;
    }

    void prepare(Vectors vectors) {
        grid = vectors.space().grid();
        bytes = vectors.bytes();
        width = grid.width();
        gridOrigin = 0;
        if (onGrid.length < width) {
            onGrid = new float[width];
        }
        if (query.dot) {
            for (int d = 0; d < query.dimension; d++) {
                onGrid[d] = query.normalised[d] * grid.negatedSteps()[d];
                gridOrigin -= query.normalised[d] * grid.low()[d];
            }
        } else if (vectors.hasBytes()) {
            Space.subtract(query.normalised, grid.low(), onGrid);
        }
        Arrays.fill(onGrid, query.dimension, width, 0);
    }

    void leave() {
        grid = Vectors.NONE.space().grid();
        bytes = MemorySegment.NULL;
    }

    void fetch(long[] nodes, int from, int to) {
        prefetcher.fetch(bytes, nodes, from, to, width, width);
    }

    void score(long[] nodes, int from, int to) {
        for (int first = from; first < to; first += TOGETHER) {
            scoreTogether(nodes, first, Math.min(TOGETHER, to - first));
        }
    }

    private void scoreTogether(long[] nodes, int first, int count) {
        for (int i = 0; i < TOGETHER; i++) {
            offsets[i] = Scored.index(nodes[first + Math.min(i, count - 1)]) * (long) width;
        }
        if (query.dot) {
            DISTANCES.dotToBytes(onGrid, width, bytes, offsets, count, sums);
        } else {
            DISTANCES.squaredToBytes(onGrid, grid.negatedSteps(), width, bytes, offsets, count, sums);
        }
        for (int i = 0; i != count; i++) {
            int node = Scored.index(nodes[first + i]);
            nodes[first + i] = Scored.of(isOutlier(node) ? rows.score(node) : gridOrigin + sums[i], node);
        }
    }

    boolean isOutlier(int node) {
        return !grid.lossless() && bytes.get(JAVA_BYTE, (long) node * width) == Grid.OFF_GRID;
    }

    float squaredBetween(int a, int b) {
        return DISTANCES.squaredBetweenBytes(grid.negatedSteps(), width, bytes, (long) a * width, (long) b * width);
    }

    /** The squared distance below which bytes are too coarse to rank neighbours. */
    float resolution() {
        return (RESOLVES * RESOLVES + 4 * query.dimension) * grid.noise() * grid.noise();
    }

    /** The most that a node can score, in all but rare cases, and still be as near as one scoring this. */
    float likelyLimit(float score) {
        float noise = grid.noise();
        return query.dot
                ? score + DEVIATIONS * noise
                : score + 2 * DEVIATIONS * noise * (float) Math.sqrt(score) + query.dimension * noise * noise;
    }

    /** The most that a node can score if its exact score is this. */
    float certainLimit(float score) {
        if (query.dot) {
            return score + grid.worstError() + 1e-4f * (Math.abs(score) + Math.abs(gridOrigin));
        }
        float reach = (float) Math.sqrt(Math.max(score, 0)) + grid.worstError();
        return 1.0001f * reach * reach;
    }

    /** Under the inner product, the best score that any point of the grid has. */
    float bestPossible() {
        float best = gridOrigin;
        for (int d = 0; d < query.dimension; d++) {
            best += Grid.TOP_LEVEL * Math.min(onGrid[d], 0);
        }
        return best;
    }

    /** The Euclidean distance that a score on a lossless grid stands for. */
    float exactDistance(float score) {
        return Float.isFinite(score) ? (float) Math.sqrt(score) : (float) Space.length(onGrid, query.dimension);
    }
}
