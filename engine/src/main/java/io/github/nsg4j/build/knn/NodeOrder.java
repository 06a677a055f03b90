package io.github.nsg4j.build.knn;

import io.github.nsg4j.build.input.Rows;
import io.github.nsg4j.build.parallel.Groups;
import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.build.parallel.Workspace;
import io.github.nsg4j.graph.Ints;
import io.github.nsg4j.graph.RowMap;
import java.util.List;

/**
 * Numbers the distinct vectors so that near ones lie together. Every later step then works within the cache, a search
 * touches few pages, and every n-th node is an even sample for the hubs.
 */
public final class NodeOrder {
    private static final int LEAF = 24;
    private static final int LEADERS = 32;
    private static final int COORDINATES = 256;

    private NodeOrder() {}

    /**
     * Numbers the nodes.
     *
     * @param points one for each row
     * @param firstRows for each row, the first with the same vector
     */
    public static RowMap of(Rows points, Ints firstRows, long seed, Workspace workspace, Workers workers) {
        int rows = points.count();
        Ints nodeOfRow = Ints.allocate(workspace, rows);
        Ints distinct = Ints.allocate(workspace, rows);
        int nodes = 0;
        for (int row = 0; row < rows; row++) {
            if (firstRows.get(row) == row) {
                distinct.set(nodes++, row);
            }
        }
        carve(points, distinct.slice(0, nodes), seed, workers, nodeOfRow::set);
        return rowMap(firstRows, nodeOfRow, nodes, workspace);
    }

    /** Takes a point and its place in the order, on any thread. */
    public interface Places {
        void set(int point, int place);
    }

    /** Puts some points in order. */
    public static void carve(Rows points, Ints members, long seed, Workers workers, Places places) {
        new Partition(points.leading(COORDINATES), LEAF, LEADERS, List.of(), seed)
                .carve(members, workers, () -> (leaf, position, _) -> {
                    for (int i = 0; i < leaf.size(); i++) {
                        places.set(leaf.get(i), (int) position + i);
                    }
                });
    }

    /** Completes a numbering that so far covers the first row of each vector. */
    public static RowMap rowMap(Ints firstRows, Ints nodeOfRow, int nodes, Workspace workspace) {
        int rows = (int) firstRows.size();
        Groups rowsOfNodes = new Groups(nodes, rows, workspace);
        for (int row = 0; row < rows; row++) {
            nodeOfRow.set(row, nodeOfRow.get(firstRows.get(row)));
            rowsOfNodes.count(nodeOfRow.get(row));
        }
        rowsOfNodes.seal();
        for (int row = 0; row < rows; row++) {
            rowsOfNodes.add(nodeOfRow.get(row), row);
        }
        Ints starts = nodes == rows ? Ints.NONE : Ints.allocate(workspace, nodes + 1L);
        for (int node = 0; node < starts.size(); node++) {
            starts.set(node, (int) rowsOfNodes.start(node));
        }
        return new RowMap(rows, nodes, rowsOfNodes.values(), starts, nodeOfRow);
    }

    /** The numbers from zero up to a count. */
    public static Ints identity(int count, Workspace workspace) {
        Ints numbers = Ints.allocate(workspace, count);
        for (int i = 0; i < count; i++) {
            numbers.set(i, i);
        }
        return numbers;
    }
}
