package io.github.nsg4j.build.prune;

import static io.github.nsg4j.kernels.Codes.GROUP;
import static io.github.nsg4j.kernels.Kernels.CODES;
import static io.github.nsg4j.kernels.LittleEndian.INT;

import io.github.nsg4j.build.input.Rows;
import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.search.queue.Prefetcher;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Writes the codes of a node's edges. For an edge c → o, with r = o − c and x the signs of r, RaBitQ estimates the
 * product of any vector a with r as (a · x) |r|² / (r · x). With s = −|r|² / (r · x), that gives
 *
 * <pre>
 * |q − o|² ≈ |q − c|² + (|r|² − 2s (c · x)) + 2s (q · x)        −q · o ≈ −q · c + s (q · x)
 * </pre>
 */
public final class EdgeEncoder implements IntConsumer {
    /** An infinite bias: no bound admits an empty slot. */
    private static final int EMPTY = Float.floatToRawIntBits(Float.POSITIVE_INFINITY);

    private final Rows points;
    private final Edges edges;
    private final boolean innerProduct;
    private final float[] centre;
    private final float[] sums = new float[16];
    private final int[] block;
    private final long[] wanted;
    private final Prefetcher prefetcher = new Prefetcher();

    public EdgeEncoder(Rows points, Edges edges, boolean innerProduct) {
        this.points = points;
        this.edges = edges;
        this.innerProduct = innerProduct;
        centre = new float[points.width()];
        wanted = new long[edges.slots()];
        block = new int[edges.blockBytes() / Integer.BYTES];
    }

    public static void encode(Rows points, Edges edges, boolean innerProduct, Workers workers) {
        if (edges.codeWords() > 0) {
            workers.forEach(edges.nodes(), 256, () -> new EdgeEncoder(points, edges, innerProduct));
        }
    }

    /** A level with codes for the metric. Any that it has are Euclidean. */
    public static Edges coded(
            Edges level, Rows points, int words, boolean innerProduct, SegmentAllocator allocator, Workers workers) {
        Edges blocks = level.codeWords() > 0 ? level : level.copy(allocator, level.slots(), words);
        if (innerProduct || level.codeWords() == 0) {
            encode(points.every(level.span()), blocks, innerProduct, workers);
        }
        return blocks;
    }

    @Override
    public void accept(int node) {
        if (edges.codeWords() == 0) {
            return;
        }
        int degree = edges.read(node, block);
        for (int slot = 0; slot < degree; slot++) {
            wanted[slot] = block[slot];
        }
        points.fetch(wanted, 0, degree, prefetcher);
        points.read(node, centre, 0);
        if (degree < edges.slots()) {
            Arrays.fill(block, edges.slots(), block.length, 0);
        }
        for (int slot = 0; slot < edges.slots(); slot++) {
            int factors = edges.groupOffset(slot & -GROUP) / Integer.BYTES + slot % GROUP;
            block[factors] = slot < degree ? encodeEdge(block[slot], factors + GROUP) : EMPTY;
        }
        MemorySegment.copy(block, 0, edges.memory(), INT, edges.blockAt(node), block.length);
    }

    private int encodeEdge(int neighbour, int codeAt) {
        CODES.encode(
                centre, centre.length, points.memory(), points.at(neighbour), edges.codeWords(), block, codeAt, sums);
        float squared = sums[0];
        int slope = toBfloat(sums[1] > 0 ? (innerProduct ? -1 : -2) * squared / sums[1] : 0);
        int bias = innerProduct ? 0 : toBfloat(squared - Float.intBitsToFloat(slope) * sums[2]);
        return bias | slope >>> 16;
    }

    private static int toBfloat(float value) {
        return (Float.floatToRawIntBits(value) + 0x8000) & 0xFFFF0000;
    }
}
