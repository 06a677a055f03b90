package io.github.nsg4j.build;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Layout;
import io.github.nsg4j.build.input.Recipe;
import io.github.nsg4j.build.knn.KnnGraph;
import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.Grid;
import io.github.nsg4j.graph.NodeCodes;

/**
 * The bytes that a row takes.
 *
 * @param working at the peak of a build in memory
 * @param lists in the forward and backward lists of a build in parts; zero if these options allow none
 * @param derived on disk beside the floats, at most
 */
record Footprint(long floats, long working, long lists, long derived) {
    /** Row maps, partition lists and cursors. */
    private static final int SMALL_TABLES = 100;

    /** What a build in parts keeps resident for every row. */
    private static final int PARTED_TABLES = 56;

    /** Smaller parts would make a poor graph. */
    private static final int LEAST_PART = 8192;

    private static final int ROW_MAP = 12;

    /** Of a segment with this many rows, in the layout that it is expected to take. */
    static Footprint of(long rows, int dimension, BuildOptions options) {
        Recipe recipe = Recipe.of(options);
        int words = recipe.draftCodeWords(dimension);
        long floats = (long) Float.BYTES * dimension;
        long bytes = Grid.widthFor(dimension);
        long codes = (long) Integer.BYTES * NodeCodes.wordsFor(dimension);
        long points = Float.BYTES * Math.max(bytes, (long) Integer.SIZE * words);
        long list = blockBytes(recipe.degree(), 0);
        long block = blockBytes(recipe.degree(), words);
        long draft = blockBytes(recipe.draftDegree(), words);
        long hubs = recipe.hubs() ? Math.ceilDiv(block, Recipe.HUB_SPAN - 1) : 0;
        long edges = recipe.layout() == Layout.SMALL ? list : block;
        // The offers are gone before the forward and backward lists come, and those before the codes.
        boolean borrowed = KnnGraph.borrowsBlocks(recipe, Edges.slotsFor(recipe.draftDegree(), words), words);
        long passing =
                Math.max(Math.max(borrowed ? 0 : (long) Long.BYTES * KnnGraph.offerSlots(recipe), 2 * list), codes);
        long working =
                floats + points + bytes + draft + (draft == edges ? list : edges) + hubs + passing + SMALL_TABLES;
        long lists = recipe.hubs() && !recipe.exact() ? 2 * list + Long.BYTES : 0;
        boolean small = !recipe.surelyCodesEdges(rows, dimension) && codes > 0;
        return new Footprint(floats, working, lists, bytes + codes + (small ? list : edges) + hubs + ROW_MAP);
    }

    private static long blockBytes(int degree, int codeWords) {
        return Edges.blockBytes(Edges.slotsFor(degree, codeWords), codeWords);
    }

    long workingBytes(long rows) {
        return rows * (rows < SegmentBuilder.LEAST_ROWS_FOR_A_GRAPH ? floats : working);
    }

    /** In parts if need be. The hubs must then fit in memory. */
    long leastBytes(long rows) {
        long part = working * Math.max(LEAST_PART, rows / Recipe.HUB_SPAN + 1);
        return lists == 0
                ? workingBytes(rows)
                : Math.min(workingBytes(rows), rows * PARTED_TABLES + Math.max(part, rows * lists));
    }

    /** What a budget leaves for each step of a build in parts. */
    long room(long rows, long memory) {
        return memory - rows * PARTED_TABLES;
    }

    /** The temporary files of a build under a budget. */
    long scratchBytes(long rows, long memory) {
        return workingBytes(rows) <= memory ? workingBytes(rows) : memory + rows * (lists + derived);
    }

    long diskBytes(long rows) {
        return rows * (floats + (rows < SegmentBuilder.LEAST_ROWS_FOR_A_GRAPH ? floats / 8 : derived));
    }
}
