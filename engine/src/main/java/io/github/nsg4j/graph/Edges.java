package io.github.nsg4j.graph;

import static io.github.nsg4j.kernels.LittleEndian.INT;

import io.github.nsg4j.kernels.Codes;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.util.Arrays;

/**
 * One graph: a block of fixed size for each node.
 *
 * <pre>
 * | neighbours, then NONE up to `slots` | a code group for the first 32 | for the next 32 | ...
 * </pre>
 *
 * A graph without codes has only the neighbours.
 *
 * @param span node i of this graph is node i · span of the segment: 1 for the NSG itself, more for its hubs
 */
public record Edges(MemorySegment memory, int nodes, int slots, int codeWords, int span, int navigating) {
    public static final int NONE = -1;
    public static final Edges EMPTY = new Edges(MemorySegment.NULL, 0, 0, 0, 1, 0);

    /** Room for a graph that is navigated from node 0 until told otherwise. */
    public static Edges allocate(SegmentAllocator allocator, int nodes, int degree, int codeWords, int span) {
        int slots = slotsFor(degree, codeWords);
        return new Edges(
                allocator.allocate((long) nodes * blockBytes(slots, codeWords)), nodes, slots, codeWords, span, 0);
    }

    public static int slotsFor(int degree, int codeWords) {
        return codeWords == 0 ? degree : Math.ceilDiv(degree, Codes.GROUP) * Codes.GROUP;
    }

    public static int blockBytes(int slots, int codeWords) {
        return Integer.BYTES * slots * (codeWords == 0 ? 1 : 2 + codeWords);
    }

    public int blockBytes() {
        return blockBytes(slots, codeWords);
    }

    public long blockAt(int node) {
        return (long) node * blockBytes();
    }

    /** Where the code group that begins with this slot lies within a block. */
    public int groupOffset(int slot) {
        return Integer.BYTES * (slots + slot * (1 + codeWords));
    }

    public int neighbour(int node, int slot) {
        return memory.get(INT, blockAt(node) + (long) Integer.BYTES * slot);
    }

    public void setNeighbour(int node, int slot, int neighbour) {
        memory.set(INT, blockAt(node) + (long) Integer.BYTES * slot, neighbour);
    }

    /** Copies a node's slots, and returns its degree. */
    public int read(int node, int[] out) {
        MemorySegment.copy(memory, INT, blockAt(node), out, 0, slots);
        int degree = slots;
        while (degree > 0 && out[degree - 1] == NONE) {
            degree--;
        }
        return degree;
    }

    /** Sets a node's neighbours from an array with room for all its slots. */
    public void write(int node, int[] neighbours, int degree) {
        Arrays.fill(neighbours, degree, slots, NONE);
        MemorySegment.copy(neighbours, 0, memory, INT, blockAt(node), slots);
    }

    /** The same lists, none longer than this degree, in new blocks whose codes are yet to be written. */
    public Edges copy(SegmentAllocator allocator, int degree, int words) {
        Edges copy = allocate(allocator, nodes, degree, words, span).navigatedFrom(navigating);
        int[] neighbours = new int[Math.max(slots, copy.slots)];
        for (int node = 0; node < nodes; node++) {
            copy.write(node, neighbours, read(node, neighbours));
        }
        return copy;
    }

    /** A view of a range of the blocks, numbered from zero. */
    public Edges slice(int from, int to) {
        return new Edges(memory.asSlice(blockAt(from), blockAt(to - from)), to - from, slots, codeWords, span, 0);
    }

    public Edges navigatedFrom(int node) {
        return new Edges(memory, nodes, slots, codeWords, span, node);
    }
}
