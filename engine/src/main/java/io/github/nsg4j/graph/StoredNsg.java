package io.github.nsg4j.graph;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.github.nsg4j.Metric;
import io.github.nsg4j.store.SectionFile;
import io.github.nsg4j.store.SectionWriter;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * An NSG as the {@code v.} sections of a segment file. Empty sections are left out. The header is:
 *
 * <pre>
 * | int metric, dimension, rows, levels |                                       and, unless levels is 0:
 * | int nodes, precision, lossless, code words, max degree | float scale | double average degree | long seed |
 * | for each level: int nodes, slots, span, navigating node | float mean[dimension], low[dimension], step[dimension] |
 * </pre>
 */
public record StoredNsg(Nsg nsg, Degrees degrees) {
    /** The section that holds the effort each recall takes. */
    public static final String CALIBRATION = "v.recall";

    private static final String HEADER = "v.header";
    private static final String ORDER = "v.order";
    private static final String STARTS = "v.starts";
    private static final String NODES = "v.nodes";
    private static final String BYTES = "v.bytes";
    private static final String EDGES = "v.edges.";
    private static final String FLOATS = "v.floats";
    private static final List<Metric> METRICS = List.of(Metric.L2, Metric.COSINE, Metric.DOT);
    private static final List<Precision> PRECISIONS = List.of(Precision.CODES, Precision.BYTES, Precision.EXACT);

    /** Writes the large sections. They do not depend on the precision, so it may still be undecided. */
    public static void writeBody(Nsg nsg, SectionWriter out) throws IOException {
        Vectors vectors = nsg.vectors();
        write(out, ORDER, vectors.rowMap().order().memory());
        write(out, STARTS, vectors.rowMap().starts().memory());
        write(out, NODES, vectors.rowMap().nodeOfRow().memory());
        write(out, BYTES, vectors.bytes());
        for (int level = nsg.levels().size() - 1; level >= 0; level--) {
            write(out, EDGES + level, nsg.levels().get(level).memory());
        }
        if (!vectors.space().grid().lossless()) {
            write(out, FLOATS, vectors.floats());
        }
    }

    public void writeHeader(SectionWriter out) throws IOException {
        Space space = nsg.vectors().space();
        RowMap rowMap = nsg.vectors().rowMap();
        int levels = nsg.levels().size();
        ByteBuffer header = ByteBuffer.allocate(16 + (levels == 0 ? 0 : 40 + 16 * levels + 12 * space.dimension()))
                .order(LITTLE_ENDIAN);
        header.putInt(METRICS.indexOf(space.metric()))
                .putInt(space.dimension())
                .putInt(rowMap.rows())
                .putInt(levels);
        if (levels > 0) {
            header.putInt(rowMap.nodes())
                    .putInt(PRECISIONS.indexOf(nsg.precision()))
                    .putInt(space.grid().lossless() ? 1 : 0);
            header.putInt(space.codeWords()).putInt(degrees.max()).putFloat(space.scale());
            header.putDouble(degrees.average()).putLong(space.seed());
            for (Edges edges : nsg.levels()) {
                header.putInt(edges.nodes())
                        .putInt(edges.slots())
                        .putInt(edges.span())
                        .putInt(edges.navigating());
            }
            header.asFloatBuffer()
                    .put(space.mean())
                    .put(space.grid().low())
                    .put(space.grid().step());
        }
        out.write(HEADER, header.array());
    }

    /** Reads and checks the header, and only maps the rest. */
    public static StoredNsg open(SectionFile file) {
        ByteBuffer header = ByteBuffer.wrap(file.checkedSection(HEADER).toArray(ValueLayout.JAVA_BYTE))
                .order(LITTLE_ENDIAN);
        Metric metric = METRICS.get(header.getInt());
        int dimension = header.getInt();
        int rows = header.getInt();
        int levelCount = header.getInt();
        long floatBytes = (long) Float.BYTES * rows * dimension;
        if (levelCount == 0) {
            return new StoredNsg(Nsg.scanned(metric, dimension, rows, section(file, FLOATS, floatBytes)), Degrees.NONE);
        }
        int nodes = header.getInt();
        Precision precision = PRECISIONS.get(header.getInt());
        boolean lossless = header.getInt() != 0;
        int codeWords = header.getInt();
        int maxDegree = header.getInt();
        float scale = header.getFloat();
        Degrees degrees = new Degrees(header.getDouble(), maxDegree);
        long seed = header.getLong();
        List<Edges> levels = new ArrayList<>();
        while (levels.size() < levelCount) {
            int levelNodes = header.getInt();
            int slots = header.getInt();
            long bytes = (long) levelNodes * Edges.blockBytes(slots, codeWords);
            MemorySegment blocks = section(file, EDGES.concat(Integer.toString(levels.size())), bytes);
            levels.add(new Edges(blocks, levelNodes, slots, codeWords, header.getInt(), header.getInt()));
        }
        float[] mean = floats(header, dimension);
        Grid grid = new Grid(floats(header, dimension), floats(header, dimension), lossless);
        RowMap rowMap = new RowMap(
                rows,
                nodes,
                ints(file, ORDER, rows),
                ints(file, STARTS, nodes == rows ? 0 : nodes + 1L),
                ints(file, NODES, rows));
        Vectors vectors = new Vectors(
                new Space(metric, scale, mean, grid, codeWords, seed),
                rowMap,
                section(file, FLOATS, lossless ? 0 : floatBytes),
                section(file, BYTES, (long) nodes * grid.width()));
        return new StoredNsg(new Nsg(vectors, levels, precision), degrees);
    }

    private static void write(SectionWriter out, String name, MemorySegment bytes) throws IOException {
        if (bytes.byteSize() > 0) {
            out.begin(name);
            out.append(bytes);
            out.end();
        }
    }

    private static float[] floats(ByteBuffer header, int count) {
        float[] values = new float[count];
        header.asFloatBuffer().get(values);
        header.position(header.position() + Float.BYTES * count);
        return values;
    }

    private static Ints ints(SectionFile file, String name, long count) {
        return new Ints(section(file, name, Integer.BYTES * count));
    }

    private static MemorySegment section(SectionFile file, String name, long bytes) {
        MemorySegment section = bytes == 0 ? MemorySegment.NULL : file.section(name);
        if (section.byteSize() != bytes) {
            throw new IllegalStateException("section " + name + " has " + section.byteSize() + " bytes, not " + bytes);
        }
        return section;
    }
}
