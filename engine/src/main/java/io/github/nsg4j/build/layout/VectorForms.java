package io.github.nsg4j.build.layout;

import static io.github.nsg4j.kernels.Kernels.DISTANCES;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.github.nsg4j.Metric;
import io.github.nsg4j.build.input.Rows;
import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.graph.Encoding;
import io.github.nsg4j.graph.NodeCodes;
import io.github.nsg4j.graph.RowMap;
import io.github.nsg4j.graph.Space;
import io.github.nsg4j.graph.StoredRows;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * Makes each form of a segment's vectors, reading the rows in order.
 *
 * @param room the most bytes of a form that are written before {@code unload} is called
 */
public record VectorForms(
        Rows rows, RowMap rowMap, SegmentAllocator allocator, Workers workers, long room, Runnable unload) {
    private static final int CHUNK = 1024;
    private static final List<Encoding> NARROW = List.of(Encoding.INT8, Encoding.UINT8, Encoding.FLOAT16);

    private interface Task {
        void accept(int index, float[] row);
    }

    /** With all the room that they take. */
    public VectorForms(Rows rows, RowMap rowMap, SegmentAllocator allocator, Workers workers) {
        this(rows, rowMap, allocator, workers, Long.MAX_VALUE, () -> {});
    }

    public MemorySegment bytes(Space space) {
        int width = space.grid().width();
        MemorySegment memory = allocator.allocate((long) rowMap.nodes() * width);
        forEach(true, width, rows.width(), () -> {
            byte[] levels = new byte[width];
            return (node, row) -> {
                space.normalise(row, row);
                space.grid().quantise(row, levels);
                MemorySegment.copy(levels, 0, memory, JAVA_BYTE, (long) node * width, width);
            };
        });
        return memory;
    }

    public NodeCodes codes(Space space) {
        int words = NodeCodes.wordsFor(space.dimension());
        NodeCodes codes =
                new NodeCodes(allocator.allocate((long) Integer.BYTES * words * rowMap.nodes()), words, space.width());
        forEach(true, codes.bytesANode(), space.width(), () -> {
            float[] spare = new float[space.width()];
            short[] code = new short[2 * words];
            return (node, row) -> {
                float[] point = space.toPoint(row, spare);
                codes.write(
                        node, point, DISTANCES.sumOfSquares(point, point.length), space.metric() == Metric.DOT, code);
            };
        });
        return codes;
    }

    /** The rows in the narrowest encoding that loses nothing. */
    public StoredRows narrowest(Metric metric) {
        Encoding encoding = metric == Metric.HAMMING
                ? Encoding.BIT
                : NARROW.stream().filter(this::holdsAll).findFirst().orElse(Encoding.FLOAT32);
        if (encoding == Encoding.FLOAT32) {
            return StoredRows.floats(rows.memory());
        }
        boolean byNode = encoding == Encoding.BIT;
        int rowBytes = encoding.rowBytes(rows.width());
        MemorySegment memory = allocator.allocate((long) rowBytes * (byNode ? rowMap.nodes() : rows.count()));
        forEach(
                byNode,
                rowBytes,
                rows.width(),
                () -> (index, row) -> encoding.write(row, row.length, memory, (long) rowBytes * index));
        return new StoredRows(memory, encoding, false);
    }

    private boolean holdsAll(Encoding encoding) {
        float[] first = new float[rows.width()];
        if (rows.count() > 0) {
            rows.read(0, first, 0);
        }
        AtomicBoolean holds = new AtomicBoolean(rows.count() > 0 && encoding.holds(first));
        workers.forEach(holds.get() ? rows.count() : 0, CHUNK, () -> {
            float[] values = new float[rows.width()];
            return row -> {
                if (holds.get()) {
                    rows.read(row, values, 0);
                    if (!encoding.holds(values)) {
                        holds.set(false);
                    }
                }
            };
        });
        return holds.get();
    }

    /** Visits each node's first row under the node's number, or else every row under its own. */
    private void forEach(boolean byNode, int bytesEach, int arrayLength, Supplier<Task> tasks) {
        long step = Math.clamp(room / bytesEach, 1, Integer.MAX_VALUE);
        for (long start = 0; start < (byNode ? rowMap.nodes() : rows.count()); start += step) {
            long first = start;
            workers.forEach(rows.count(), CHUNK, () -> {
                Task task = tasks.get();
                float[] values = new float[arrayLength];
                return row -> {
                    int index = byNode ? rowMap.node(row) : row;
                    if (index >= first && index < first + step && (!byNode || rowMap.isFirst(row))) {
                        rows.read(row, values, 0);
                        task.accept(index, values);
                    }
                };
            });
            unload.run();
        }
    }
}
