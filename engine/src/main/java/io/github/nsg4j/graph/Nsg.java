package io.github.nsg4j.graph;

import io.github.nsg4j.Metric;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * Vectors and the graphs over them.
 *
 * @param levels the NSG, then ever smaller graphs of its hubs; none in a segment that is only scanned
 * @param precision what a walk starts with
 */
public record Nsg(Vectors vectors, List<Edges> levels, Precision precision) {
    public Nsg {
        levels = List.copyOf(levels);
    }

    public static Nsg scanned(Metric metric, int dimension, int rows, MemorySegment floats) {
        Vectors vectors =
                new Vectors(Space.plain(metric, dimension), RowMap.identity(rows), floats, MemorySegment.NULL);
        return new Nsg(vectors, List.of(), Precision.EXACT);
    }

    public Edges edges() {
        return levels.getFirst();
    }
}
