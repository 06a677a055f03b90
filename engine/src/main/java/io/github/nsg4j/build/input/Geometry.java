package io.github.nsg4j.build.input;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.github.nsg4j.Metric;
import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.graph.RowMap;
import io.github.nsg4j.graph.Space;
import io.github.nsg4j.graph.Vectors;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** The forms that rows take during a build. */
public final class Geometry {
    /** No coordinate of a point passes this, so that no sum of squares overflows. */
    private static final float LARGEST = 1e15f;

    private static final int CHUNK = 1024;

    private Geometry() {}

    /** Writes each node's point: its row normalised, centred unless for the inner product, and rotated. */
    public static Rows points(Rows rows, Space space, RowMap rowMap, MemorySegment memory, Workers workers) {
        Rows points = new Rows(memory, rowMap.nodes(), space.width());
        workers.forEach(points.count(), CHUNK, () -> {
            float[] point = new float[space.width()];
            float[] spare = new float[space.width()];
            return node -> {
                rows.read(rowMap.firstRow(node), point, 0);
                space.normalise(point, point);
                if (space.metric() != Metric.DOT) {
                    Space.subtract(point, space.mean(), point);
                }
                Arrays.fill(point, space.dimension(), point.length, 0);
                limit(point);
                points.write(node, space.rotation().apply(point, spare));
            };
        });
        return points;
    }

    private static void limit(float[] point) {
        for (int d = 0; d < point.length; d++) {
            point[d] = Math.max(-LARGEST, Math.min(LARGEST, point[d]));
        }
    }

    /** Writes each node's bytes. */
    public static Vectors vectors(Rows rows, Space space, RowMap rowMap, MemorySegment memory, Workers workers) {
        int width = space.grid().width();
        workers.forEach(rowMap.nodes(), CHUNK, () -> {
            float[] row = new float[space.dimension()];
            byte[] levels = new byte[width];
            return node -> {
                rows.read(rowMap.firstRow(node), row, 0);
                space.normalise(row, row);
                space.grid().quantise(row, levels);
                MemorySegment.copy(levels, 0, memory, JAVA_BYTE, (long) node * width, width);
            };
        });
        return new Vectors(space, rowMap, rows.memory(), memory);
    }
}
