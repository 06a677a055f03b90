package io.github.nsg4j.graph;

import static io.github.nsg4j.kernels.LittleEndian.FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.github.nsg4j.Metric;
import io.github.nsg4j.kernels.Distances;
import java.lang.foreign.MemorySegment;

/**
 * A segment's vectors.
 *
 * @param floats each row as it was given; empty when the grid is lossless
 * @param bytes each node on the grid; empty in a segment that has no graph
 */
public record Vectors(Space space, RowMap rowMap, MemorySegment floats, MemorySegment bytes) {
    public static final Vectors NONE =
            new Vectors(Space.plain(Metric.L2, 0), RowMap.NONE, MemorySegment.NULL, MemorySegment.NULL);

    public boolean hasBytes() {
        return bytes.byteSize() > 0;
    }

    /** A view without duplicates, in which recall shows the graph's quality alone. */
    public Vectors onePerNode() {
        return new Vectors(space, rowMap.onePerNode(), floats, bytes);
    }

    public long floatsAt(int row) {
        return (long) Float.BYTES * space.dimension() * row;
    }

    /** Copies a row as it was given. */
    public void read(int row, float[] out) {
        if (floats.byteSize() > 0) {
            MemorySegment.copy(floats, FLOAT, floatsAt(row), out, 0, space.dimension());
            return;
        }
        long at = (long) space.grid().width() * rowMap.node(row);
        float[] low = space.grid().low();
        for (int d = 0; d < low.length; d++) {
            out[d] = low[d] + Byte.toUnsignedInt(bytes.get(JAVA_BYTE, at + Distances.bytePosition(d)));
        }
    }
}
