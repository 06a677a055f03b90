package io.github.nsg4j.graph;

/**
 * Which rows each node stands for. Nodes are numbered so that near ones lie together, and rows with equal vectors share
 * a node. An empty table is the identity.
 *
 * @param order the rows, node by node, ascending within a node
 * @param starts where each node begins in the order, and where the last ends
 * @param nodeOfRow each row's node
 * @param rowsANode the most rows that searches return for one node
 */
public record RowMap(int rows, int nodes, Ints order, Ints starts, Ints nodeOfRow, int rowsANode) {
    public static final RowMap NONE = identity(0);

    public RowMap(int rows, int nodes, Ints order, Ints starts, Ints nodeOfRow) {
        this(rows, nodes, order, starts, nodeOfRow, Integer.MAX_VALUE);
    }

    public static RowMap identity(int rows) {
        return new RowMap(rows, rows, Ints.NONE, Ints.NONE, Ints.NONE);
    }

    RowMap onePerNode() {
        return new RowMap(rows, nodes, order, starts, nodeOfRow, 1);
    }

    /** A node's rows are at the positions from its start up to its end. */
    public int end(int node) {
        return nodes == rows ? node + 1 : (int) Math.min(starts.get(node + 1L), (long) starts.get(node) + rowsANode);
    }

    public int start(int node) {
        return nodes == rows ? node : starts.get(node);
    }

    public int rowAt(int position) {
        return order.size() == 0 ? position : order.get(position);
    }

    public int firstRow(int node) {
        return rowAt(start(node));
    }

    /** Whether no earlier row has the same vector. */
    public boolean isFirst(int row) {
        return nodes == rows || firstRow(node(row)) == row;
    }

    /** A row's node, or -1 if an earlier row has the same vector. */
    public int nodeIfFirst(int row) {
        return isFirst(row) ? node(row) : -1;
    }

    public int node(int row) {
        return nodeOfRow.size() == 0 ? row : nodeOfRow.get(row);
    }
}
