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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An NSG as the {@code v.} sections of a segment file. Empty sections are left out. The header is:
 *
 * <pre>
 * | int metric, dimension, rows, levels |                       where format 1 ends if levels is 0
 * | int nodes, precision, lossless, edge code words, max degree | float scale | double average degree | long seed |
 * | for each level: int nodes, slots, span, navigating node | float mean[dimension], low[dimension], step[dimension] |
 * | int encoding, node code words |                             which format 1 lacks
 * </pre>
 */
public record StoredNsg(Nsg nsg, Degrees degrees) {
    /** The section that tells which queries lie away from the rows. */
    public static final String CALIBRATION = "v.recall";

    private static final String HEADER = "v.header";
    private static final String ORDER = "v.order";
    private static final String STARTS = "v.starts";
    private static final String NODES = "v.nodes";
    private static final String BYTES = "v.bytes";
    private static final String EDGES = "v.edges.";
    private static final String CODES = "v.codes";
    private static final String ROWS = "v.floats";
    private static final int CHUNK_BYTES = 8 << 20;
    private static final List<Metric> METRICS = List.of(Metric.L2, Metric.COSINE, Metric.DOT, Metric.HAMMING);
    private static final List<Precision> PRECISIONS =
            List.of(Precision.CODES, Precision.BYTES, Precision.EXACT, Precision.NODE_CODES);
    private static final List<Encoding> ENCODINGS =
            List.of(Encoding.FLOAT32, Encoding.FLOAT16, Encoding.INT8, Encoding.UINT8, Encoding.BIT);

    /** Writes the sections, calling back after every few megabytes. */
    public void write(SectionWriter out, Runnable afterChunk) throws IOException {
        Vectors vectors = nsg.vectors();
        Map<String, MemorySegment> sections = new LinkedHashMap<>();
        sections.put(ORDER, vectors.rowMap().order().memory());
        sections.put(STARTS, vectors.rowMap().starts().memory());
        sections.put(NODES, vectors.rowMap().nodeOfRow().memory());
        sections.put(BYTES, vectors.bytes());
        sections.put(CODES, vectors.codes().memory());
        for (int level = nsg.levels().size() - 1; level >= 0; level--) {
            sections.put(EDGES + level, nsg.levels().get(level).memory());
        }
        sections.put(ROWS, vectors.rows().memory());
        for (Map.Entry<String, MemorySegment> section : sections.entrySet()) {
            write(out, section.getKey(), section.getValue(), afterChunk);
        }
        out.write(HEADER, header());
    }

    private byte[] header() {
        Space space = nsg.vectors().space();
        RowMap rowMap = nsg.vectors().rowMap();
        int levels = nsg.levels().size();
        ByteBuffer header =
                ByteBuffer.allocate(64 + 16 * levels + 12 * space.dimension()).order(LITTLE_ENDIAN);
        header.putInt(METRICS.indexOf(space.metric()))
                .putInt(space.dimension())
                .putInt(rowMap.rows())
                .putInt(levels);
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
        header.position(header.position() + 12 * space.dimension());
        header.putInt(ENCODINGS.indexOf(nsg.vectors().rows().encoding()))
                .putInt(nsg.vectors().codes().words());
        return header.array();
    }

    /** Reads and checks the header, and only maps the rest. */
    public static StoredNsg open(SectionFile file) {
        ByteBuffer header = ByteBuffer.wrap(file.checkedSection(HEADER).toArray(ValueLayout.JAVA_BYTE))
                .order(LITTLE_ENDIAN);
        Metric metric = METRICS.get(header.getInt());
        int dimension = header.getInt();
        int rows = header.getInt();
        int levelCount = header.getInt();
        if (!header.hasRemaining()) {
            StoredRows floats = StoredRows.floats(section(file, ROWS, (long) Float.BYTES * rows * dimension));
            Vectors plain = new Vectors(
                    Space.plain(metric, dimension), RowMap.identity(rows), floats, MemorySegment.NULL, NodeCodes.NONE);
            return new StoredNsg(Nsg.scanned(plain), Degrees.NONE);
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
        RowMap rowMap = levelCount == 0
                ? RowMap.identity(rows)
                : new RowMap(
                        rows,
                        nodes,
                        ints(file, ORDER, rows),
                        ints(file, STARTS, nodes == rows ? 0 : nodes + 1L),
                        ints(file, NODES, rows));
        Vectors vectors = openVectors(file, header, new Space(metric, scale, mean, grid, codeWords, seed), rowMap);
        return new StoredNsg(new Nsg(vectors, levels, precision), degrees);
    }

    private static Vectors openVectors(SectionFile file, ByteBuffer header, Space space, RowMap rowMap) {
        Encoding encoding = header.hasRemaining() ? ENCODINGS.get(header.getInt()) : Encoding.FLOAT32;
        int words = header.hasRemaining() ? header.getInt() : 0;
        long nodes = rowMap.nodes();
        MemorySegment bytes =
                section(file, BYTES, file.has(BYTES) ? nodes * space.grid().width() : 0);
        long stored = file.has(BYTES) && space.grid().lossless() ? 0 : encoding == Encoding.BIT ? nodes : rowMap.rows();
        MemorySegment rows = section(file, ROWS, stored * encoding.rowBytes(space.dimension()));
        NodeCodes codes = new NodeCodes(section(file, CODES, nodes * Integer.BYTES * words), words, space.width());
        return new Vectors(space, rowMap, new StoredRows(rows, encoding, file.isReadOnDemand()), bytes, codes);
    }

    private static void write(SectionWriter out, String name, MemorySegment bytes, Runnable afterChunk)
            throws IOException {
        if (bytes.byteSize() > 0) {
            out.begin(name);
            for (long at = 0; at < bytes.byteSize(); at += CHUNK_BYTES) {
                out.append(bytes.asSlice(at, Math.min(CHUNK_BYTES, bytes.byteSize() - at)));
                afterChunk.run();
            }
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
