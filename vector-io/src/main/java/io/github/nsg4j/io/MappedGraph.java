package io.github.nsg4j.io;

import io.github.nsg4j.Graph;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;

/** A mapped file of adjacency lists: for each node, its degree and that many ids, all little-endian 32-bit. */
final class MappedGraph implements Graph {
    static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT.withOrder(ByteOrder.LITTLE_ENDIAN);

    /** The heap holds the offset of one node in this many. */
    private static final int STEP = 16;

    private final MemorySegment lists;
    private final int navigatingNode;
    private long[] offsets = new long[16];
    private int nodes;

    /** Checks every list, so that no id of the graph points outside it. */
    MappedGraph(String name, MemorySegment lists, int navigatingNode) throws BadInputException {
        this.lists = lists;
        this.navigatingNode = navigatingNode;
        for (long at = 0; at < lists.byteSize(); at = skip(at)) {
            long room = (lists.byteSize() - at) / 4 - 1;
            if (room < 0) {
                throw new BadInputException(name + ", node " + nodes, "the file is cut short");
            }
            long degree = Integer.toUnsignedLong(lists.get(INT, at));
            if (degree > Math.min(room, Integer.MAX_VALUE / 4)) {
                throw new BadInputException(
                        name + ", node " + nodes,
                        "it claims " + degree + " neighbours, but " + room
                                + " ids follow: the file is cut short or is not a graph");
            }
            if (nodes == Integer.MAX_VALUE) {
                throw new BadInputException(name, "the graph has more than 2^31 - 1 nodes");
            }
            if (nodes / STEP == offsets.length) {
                offsets = Arrays.copyOf(offsets, 2 * offsets.length);
            }
            if (nodes % STEP == 0) {
                offsets[nodes / STEP] = at;
            }
            nodes++;
        }
        if (nodes == 0) {
            throw new BadInputException(name, "the graph has no nodes");
        }
        requireNode(name, "the navigating node", navigatingNode);
        long at = 0;
        for (int node = 0; node < nodes; node++, at = skip(at)) {
            for (int id : listAt(at)) {
                if (id < 0 || id >= nodes) {
                    requireNode(name + ", node " + node, "the neighbour", id);
                }
            }
        }
    }

    private void requireNode(String place, String what, int id) throws BadInputException {
        if (id < 0 || id >= nodes) {
            throw new BadInputException(place, what + " " + id + " is not one of the graph's " + nodes + " nodes");
        }
    }

    private long skip(long at) {
        return at + 4 + 4L * lists.get(INT, at);
    }

    private int[] listAt(long at) {
        int[] ids = new int[lists.get(INT, at)];
        MemorySegment.copy(lists, INT, at + 4, ids, 0, ids.length);
        return ids;
    }

    @Override
    public int nodes() {
        return nodes;
    }

    @Override
    public int navigatingNode() {
        return navigatingNode;
    }

    @Override
    public int[] neighbours(int node) {
        long at = offsets[Objects.checkIndex(node, nodes) / STEP];
        for (int i = 0; i < node % STEP; i++) {
            at = skip(at);
        }
        return listAt(at);
    }
}
