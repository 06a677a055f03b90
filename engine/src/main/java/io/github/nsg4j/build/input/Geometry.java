package io.github.nsg4j.build.input;

import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.graph.RowMap;
import io.github.nsg4j.graph.Space;
import java.lang.foreign.MemorySegment;

/** The form in which a build compares rows. */
public final class Geometry {
    private static final int CHUNK = 1024;

    private Geometry() {}

    /** Writes each node's point: its row normalised, centred and rotated. */
    public static Rows points(Rows rows, Space space, RowMap rowMap, MemorySegment memory, Workers workers) {
        Rows points = new Rows(memory, rowMap.nodes(), space.width());
        workers.forEach(points.count(), CHUNK, () -> {
            float[] point = new float[space.width()];
            float[] spare = new float[space.width()];
            return node -> {
                rows.read(rowMap.firstRow(node), point, 0);
                points.write(node, space.toPoint(point, spare));
            };
        });
        return points;
    }
}
