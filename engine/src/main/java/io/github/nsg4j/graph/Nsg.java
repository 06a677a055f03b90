package io.github.nsg4j.graph;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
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

    public static Nsg scanned(Vectors vectors) {
        return new Nsg(vectors, List.of(), Precision.EXACT);
    }

    /** The memory that walks read, or all of a scanned segment's that a scan does. */
    public List<MemorySegment> walked() {
        List<MemorySegment> memory = new ArrayList<>(List.of(
                vectors.rowMap().order().memory(), vectors.rowMap().starts().memory()));
        for (Edges level : levels) {
            memory.add(level.memory());
        }
        memory.add(
                switch (levels.isEmpty() && vectors.hasCodes() ? Precision.NODE_CODES : precision) {
                    case CODES, BYTES -> vectors.bytes();
                    case NODE_CODES -> vectors.codes().memory();
                    case EXACT ->
                        vectors.bytesAreExact()
                                ? vectors.bytes()
                                : vectors.rows().memory();
                });
        return memory;
    }

    public Edges edges() {
        return levels.getFirst();
    }
}
