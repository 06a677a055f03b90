package io.github.nsg4j.build.input;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Layout;
import io.github.nsg4j.Metric;
import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.Grid;
import io.github.nsg4j.search.Effort;

/**
 * A build's options with the defaults filled in.
 *
 * @param degree the paper's R
 * @param knn the paper's K, or 0 for a kNN graph that keeps the nearest in each direction
 * @param beam the paper's L, or 0 for searches that judge their own progress
 * @param candidates the paper's C
 */
public record Recipe(
        int degree,
        int knn,
        int beam,
        int candidates,
        boolean relaxed,
        boolean hubs,
        boolean exact,
        Layout layout,
        long seed) {
    /** One node in this many is a hub of the next level. Odd, so that hubs do not share cache sets. */
    public static final int HUB_SPAN = 31;

    private static final long MOST_BYTES_SPENT_ON_SPEED = 1L << 30;

    /** The kNN graph has done most of the work, and longer searches make no better edges. */
    private static final Effort SEARCH = Effort.brief(8, 16);

    public static Recipe of(BuildOptions options) {
        int degree = orDefault(options.degree(), 32);
        return new Recipe(
                degree,
                options.knn(),
                options.buildBeam(),
                orDefault(options.candidates(), 2 * Math.max(Math.max(degree, options.buildBeam()), 32)),
                options.relaxedRule(),
                options.hubs(),
                options.exactScoring(),
                options.metric() == Metric.HAMMING ? Layout.SMALL : options.layout(),
                options.seed());
    }

    /**
     * The words of an edge's code while building. Short vectors get more bits than dimensions, as an estimate's error
     * depends on the bits alone. Long ones get fewer, which caps the block.
     */
    public int draftCodeWords(int dimension) {
        int bits = Math.clamp(Grid.widthFor(dimension), 128, dimension <= 1024 ? 512 : 768);
        return exact ? 0 : bits / Integer.SIZE;
    }

    /** For step 3. The stopping rule spends the hops on the nodes whose neighbours are hard to find. */
    public Effort effort() {
        return beam > 0 ? Effort.beam(1, beam) : SEARCH;
    }

    public int draftDegree() {
        return knn > 0 ? knn : degree;
    }

    /** Whether the edges of so many nodes get codes, whatever their vectors are like. */
    public boolean surelyCodesEdges(long nodes, int dimension) {
        int words = draftCodeWords(dimension);
        long walked = nodes * (Edges.blockBytes(Edges.slotsFor(degree, words), words) + Grid.widthFor(dimension));
        return !exact && (layout == Layout.FAST || (layout == Layout.AUTO && walked <= MOST_BYTES_SPENT_ON_SPEED));
    }

    private static int orDefault(int value, int otherwise) {
        return value > 0 ? value : otherwise;
    }
}
