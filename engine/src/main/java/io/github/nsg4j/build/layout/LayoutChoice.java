package io.github.nsg4j.build.layout;

import io.github.nsg4j.Layout;
import io.github.nsg4j.Metric;
import io.github.nsg4j.build.input.Recipe;
import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.NodeCodes;
import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.graph.Precision;
import io.github.nsg4j.graph.Space;
import io.github.nsg4j.graph.StoredRows;
import io.github.nsg4j.graph.Vectors;
import io.github.nsg4j.search.Probe;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Decides, from the options and the data alone, which forms of its vectors and edges a segment keeps. */
public record LayoutChoice(VectorForms forms, Space fitted, Metric metric, Recipe recipe) {
    /**
     * Lays out a finished graph.
     *
     * @param bytes gives the nodes' bytes, which a build may have at hand
     * @param coder gives a level with codes for the metric
     */
    public Nsg layOut(List<Edges> levels, Supplier<MemorySegment> bytes, UnaryOperator<Edges> coder) {
        NodeCodes codes = codesIfTheySuffice(levels);
        Precision precision = precision(codes.words() > 0);
        boolean codedEdges = precision == Precision.CODES;
        boolean exactBytes = fitted.grid().lossless() && metric != Metric.HAMMING;
        boolean keepsBytes = exactBytes || (metric != Metric.HAMMING && precision != Precision.NODE_CODES);
        Vectors vectors = new Vectors(
                fitted.with(metric, codedEdges ? fitted.codeWords() : 0),
                forms.rowMap(),
                exactBytes ? StoredRows.NONE : forms.narrowest(metric),
                keepsBytes ? bytes.get() : MemorySegment.NULL,
                codes);
        return new Nsg(
                vectors,
                levels.stream().map(codedEdges ? coder : this::withoutCodes).toList(),
                precision);
    }

    /** Whether such vectors may have codes at all. */
    public static boolean allowsCodes(Metric metric, int dimension, Recipe recipe) {
        return NodeCodes.wordsFor(dimension) > 0 && metric != Metric.HAMMING && !recipe.exact();
    }

    /** Whole bytes are a short form already, and exact. */
    private NodeCodes codesIfTheySuffice(List<Edges> levels) {
        if (!allowsCodes(metric, fitted.dimension(), recipe) || fitted.grid().lossless()) {
            return NodeCodes.NONE;
        }
        Space space = fitted.with(metric, 0);
        NodeCodes codes = forms.codes(space);
        Vectors vectors = new Vectors(
                space, forms.rowMap(), StoredRows.floats(forms.rows().memory()), MemorySegment.NULL, codes);
        return Probe.codesSuffice(new Nsg(vectors, levels, Precision.NODE_CODES), forms.unload())
                ? codes
                : NodeCodes.NONE;
    }

    private Precision precision(boolean hasCodes) {
        if (recipe.exact() || metric == Metric.HAMMING) {
            return Precision.EXACT;
        }
        if (recipe.surelyCodesEdges(forms.rowMap().nodes(), fitted.dimension())) {
            return Precision.CODES;
        }
        return hasCodes ? Precision.NODE_CODES : recipe.layout() == Layout.SMALL ? Precision.BYTES : Precision.CODES;
    }

    private Edges withoutCodes(Edges level) {
        return level.codeWords() == 0 ? level : level.copy(forms.allocator(), recipe.degree(), 0);
    }
}
