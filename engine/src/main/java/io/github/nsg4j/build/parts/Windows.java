package io.github.nsg4j.build.parts;

import io.github.nsg4j.build.input.Recipe;
import io.github.nsg4j.build.input.Rows;
import io.github.nsg4j.build.parallel.Groups;
import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.build.prune.Candidates;
import io.github.nsg4j.build.prune.EdgeEncoder;
import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.RowMap;
import io.github.nsg4j.graph.Space;
import java.lang.foreign.MemorySegment;
import java.util.function.IntConsumer;

/**
 * Works through the nodes a range at a time, with the points of each range and of all its neighbours in memory.
 *
 * @param memory room for the points, beside which the blocks being written take half as much
 * @param unload is called after each range
 */
public record Windows(
        Subset subset, RowMap rowMap, Space space, MemorySegment memory, Workers workers, Runnable unload) {
    /** More back edges than this could fill a window with one node's. */
    private static final int MOST_BACK_EDGES = 2048;

    private interface Neighbours {
        void forEach(int node, IntConsumer action);
    }

    /** Gives a task for one thread, which takes a node of the range by its number in the subset. */
    private interface Work {
        IntConsumer task(Rows points, Edges blocks);
    }

    /** Prunes each node's forward and backward edges together. */
    public void addBackEdges(Edges forward, Groups backward, Recipe recipe, Edges result) {
        Neighbours both = (node, action) -> {
            forEachNeighbour(forward, node, action);
            long start = backward.start(node);
            for (long i = start, end = Math.min(backward.start(node + 1), start + MOST_BACK_EDGES); i < end; i++) {
                action.accept(backward.values().get(i));
            }
        };
        run("back edges", both, result, (points, blocks) -> {
            Candidates candidates = new Candidates(points, recipe);
            IntConsumer add = other -> candidates.add(subset.local(other));
            return local -> {
                candidates.begin(local);
                both.forEach(subset.member(local), add);
                candidates.pruneInto(blocks);
            };
        });
    }

    /** Copies a graph's lists into blocks, with their codes. */
    public void encode(Edges lists, boolean innerProduct, Edges result) {
        run("codes", (node, action) -> forEachNeighbour(lists, node, action), result, (points, blocks) -> {
            EdgeEncoder encoder = new EdgeEncoder(points, blocks, innerProduct);
            int[] neighbours = new int[blocks.slots()];
            return local -> {
                int degree = lists.read(subset.member(local), neighbours);
                for (int slot = 0; slot < degree; slot++) {
                    neighbours[slot] = subset.local(neighbours[slot]);
                }
                blocks.write(local, neighbours, degree);
                encoder.accept(local);
            };
        });
    }

    private static void forEachNeighbour(Edges edges, int node, IntConsumer action) {
        for (int slot = 0; slot < edges.slots() && edges.neighbour(node, slot) != Edges.NONE; slot++) {
            action.accept(edges.neighbour(node, slot));
        }
    }

    private void run(String step, Neighbours neighbours, Edges result, Work work) {
        for (int first = 0, end; first < result.nodes(); first = end) {
            workers.progress().progress(step, first, result.nodes());
            end = fill(first, neighbours, result);
            Rows points = subset.loadPoints(rowMap::nodeIfFirst, space, memory);
            Edges blocks = result.slice(first, end);
            workers.silent().forEach(blocks.nodes(), 256, () -> {
                int[] list = new int[blocks.slots()];
                return work.task(points, blocks).andThen(local -> renumber(blocks, local, list));
            });
            unload.run();
        }
        workers.progress().progress(step, result.nodes(), result.nodes());
    }

    /** Takes as many nodes from the first as fit with their neighbours, which follow them, and returns their end. */
    private int fill(int first, Neighbours neighbours, Edges result) {
        long pointBytes = (long) Float.BYTES * space.width();
        long room = memory.byteSize() / pointBytes - MOST_BACK_EDGES - result.slots();
        long last = Math.min(result.nodes(), first + 1 + memory.byteSize() / 2 / result.blockBytes());
        IntConsumer add = subset::add;
        subset.clear();
        int end = first;
        for (; end < last && subset.size() < room; end++) {
            subset.add(end);
            neighbours.forEach(end, add);
        }
        subset.moveToFront(first, end);
        return end;
    }

    private void renumber(Edges blocks, int local, int[] list) {
        int degree = blocks.read(local, list);
        for (int slot = 0; slot < degree; slot++) {
            list[slot] = subset.member(list[slot]);
        }
        blocks.write(local, list, degree);
    }
}
