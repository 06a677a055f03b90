package io.github.nsg4j.build;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.build.input.Recipe;
import io.github.nsg4j.build.knn.KnnGraph;
import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.Grid;

/** The bytes that a row takes, at the peak of a build and on disk. */
record Footprint(long floats, long working, long stored) {
    /** Row maps, partition lists and cursors. */
    private static final int SMALL_TABLES = 100;

    private static final int ROW_MAP = 12;

    static Footprint of(int dimension, BuildOptions options) {
        Recipe recipe = Recipe.of(options);
        int draftWords = recipe.draftCodeWords(dimension);
        long floats = (long) Float.BYTES * dimension;
        long bytes = Grid.widthFor(dimension);
        long points = Float.BYTES * Math.max(bytes, (long) Integer.SIZE * draftWords);
        long block = blockBytes(recipe.degree(), recipe.storedCodeWords(dimension));
        long draft = blockBytes(recipe.draftDegree(), draftWords);
        long blocks = block + (recipe.hubs() ? Math.ceilDiv(block, Recipe.HUB_SPAN - 1) : 0);
        // The offers are gone before the forward and backward lists come.
        boolean borrowed = KnnGraph.borrowsBlocks(recipe, Edges.slotsFor(recipe.draftDegree(), draftWords), draftWords);
        long lists = Long.BYTES * (long) Math.max(borrowed ? 0 : KnnGraph.offerSlots(recipe), recipe.degree());
        long working = floats + points + bytes + blocks + (draft == block ? 0 : draft) + lists + SMALL_TABLES;
        return new Footprint(floats, working, floats + bytes + blocks + ROW_MAP);
    }

    private static long blockBytes(int degree, int codeWords) {
        return Edges.blockBytes(Edges.slotsFor(degree, codeWords), codeWords);
    }

    long workingBytes(long rows) {
        return rows * (rows < SegmentBuilder.LEAST_ROWS_FOR_A_GRAPH ? floats : working);
    }

    long diskBytes(long rows) {
        return rows * (rows < SegmentBuilder.LEAST_ROWS_FOR_A_GRAPH ? floats : stored);
    }
}
