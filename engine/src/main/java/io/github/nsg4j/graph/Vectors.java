package io.github.nsg4j.graph;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.github.nsg4j.Metric;
import io.github.nsg4j.kernels.Distances;
import java.lang.foreign.MemorySegment;

/**
 * A segment's vectors, in each form that it keeps.
 *
 * @param rows empty when the bytes are exact
 * @param bytes each node on the grid, or empty
 */
public record Vectors(Space space, RowMap rowMap, StoredRows rows, MemorySegment bytes, NodeCodes codes) {
    public static final Vectors NONE =
            new Vectors(Space.plain(Metric.L2, 0), RowMap.NONE, StoredRows.NONE, MemorySegment.NULL, NodeCodes.NONE);

    public boolean hasBytes() {
        return bytes.byteSize() > 0;
    }

    public boolean bytesAreExact() {
        return hasBytes() && space.grid().lossless();
    }

    public boolean hasCodes() {
        return codes.words() > 0;
    }

    /** A view without duplicates, in which recall shows the graph's quality alone. */
    public Vectors onePerNode() {
        return new Vectors(space, rowMap.onePerNode(), rows, bytes, codes);
    }

    public int rowBytes() {
        return rows.encoding().rowBytes(space.dimension());
    }

    /** Which of the stored rows holds a node's vector. */
    public int storedRow(int node) {
        return rows.byNode() ? node : rowMap.firstRow(node);
    }

    /** Copies a row as it was given. */
    public void read(int row, float[] out) {
        if (rows.memory().byteSize() > 0) {
            long at = (long) rowBytes() * (rows.byNode() ? rowMap.node(row) : row);
            rows.encoding().read(rows.memory(), at, space.dimension(), out);
            return;
        }
        long at = (long) space.grid().width() * rowMap.node(row);
        float[] low = space.grid().low();
        for (int d = 0; d < low.length; d++) {
            out[d] = low[d] + Byte.toUnsignedInt(bytes.get(JAVA_BYTE, at + Distances.bytePosition(d)));
        }
    }
}
