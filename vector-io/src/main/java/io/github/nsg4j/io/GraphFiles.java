package io.github.nsg4j.io;

import io.github.nsg4j.Graph;
import io.github.nsg4j.io.file.BinaryFile;
import io.github.nsg4j.io.file.Format;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * The graph files of the NSG reference implementation (ZJULearning/nsg). Lists come back as the file has them, with any
 * repeated ids and self-loops. A graph that was read stays mapped until it is garbage collected.
 */
public final class GraphFiles {
    private static final int NSG_HEADER_BYTES = 8;

    private GraphFiles() {}

    /** Maps and checks a {@code .nsg} file: the largest degree, the navigating node, then each node's list. */
    public static Graph readNsg(Path file) throws IOException {
        MemorySegment bytes = map(file);
        if (bytes.byteSize() < NSG_HEADER_BYTES) {
            throw new BadInputException(file.toString(), "the file is cut short inside its header");
        }
        // Real files exceed the largest degree that they state, so it is not used.
        return new MappedGraph(file.toString(), bytes.asSlice(NSG_HEADER_BYTES), bytes.get(MappedGraph.INT, 4));
    }

    /** Maps and checks a kNN graph, an ivecs file with a list for each node. Its navigating node is given as 0. */
    public static Graph readKnn(Path file) throws IOException {
        return new MappedGraph(file.toString(), map(file), 0);
    }

    private static MemorySegment map(Path path) throws IOException {
        Format.requireFile(path);
        try (BinaryFile file = new BinaryFile(path)) {
            return file.channel().map(FileChannel.MapMode.READ_ONLY, 0, file.size(), Arena.ofAuto());
        }
    }

    /** Writes a {@code .nsg} file's bytes. It goes over the graph twice, since the header needs the largest degree. */
    public static void writeNsg(Graph graph, OutputStream out) throws IOException {
        int maxDegree = 0;
        for (int node = 0; node < graph.nodes(); node++) {
            maxDegree = Math.max(maxDegree, graph.neighbours(node).length);
        }
        out.write(encode(maxDegree, graph.navigatingNode()));
        for (int node = 0; node < graph.nodes(); node++) {
            int[] ids = graph.neighbours(node);
            out.write(encode(ids.length, ids));
        }
    }

    private static byte[] encode(int first, int... rest) {
        ByteBuffer bytes = ByteBuffer.allocate(4 + 4 * rest.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(first).put(rest);
        return bytes.array();
    }
}
