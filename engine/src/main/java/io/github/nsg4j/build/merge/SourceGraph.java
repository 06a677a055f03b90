package io.github.nsg4j.build.merge;

import io.github.nsg4j.graph.Nsg;
import java.util.function.IntUnaryOperator;

/**
 * The graph of a segment that is being merged.
 *
 * @param newRow where each of its rows lies in the new segment, or -1 if it is deleted
 */
public record SourceGraph(Nsg nsg, IntUnaryOperator newRow) {}
