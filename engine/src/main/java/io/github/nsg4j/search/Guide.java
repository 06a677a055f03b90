package io.github.nsg4j.search;

import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.graph.RowMap;
import org.jspecify.annotations.Nullable;

/** Tells a walk which nodes count, and when a scan would be quicker than going on. */
final class Guide {

    /** A whole walk takes about this many times the work of meeting its first k passing nodes. */
    private static final float WHOLE_TO_FOUND = 3;

    private RowMap rowMap = RowMap.identity(0);
    private @Nullable RowFilter filter;
    private final Costs costs = new Costs();
    private int wanted;
    private float scanCost;
    private boolean scanCostKnown;

    /** A walk that wants no nodes in particular gives up only once it has cost as much as a scan. */
    void reset(Nsg nsg, @Nullable RowFilter rowFilter, int wantedNodes) {
        rowMap = nsg.vectors().rowMap();
        filter = rowFilter;
        wanted = wantedNodes;
        costs.reset(nsg);
        int[] listed = rowFilter == null ? null : rowFilter.rows();
        scanCostKnown = rowFilter == null || listed != null;
        if (rowFilter == null) {
            scanCost = costs.scan(rowMap.nodes());
        } else {
            scanCost = listed == null ? costs.tests(rowMap.rows()) : costs.gather(listed.length);
        }
    }

    /** Never gives up: the caller asked for this very walk. */
    void insist() {
        scanCost = Float.POSITIVE_INFINITY;
    }

    /** Whether even a walk that finds passing rows at their usual rate would cost more than a scan. */
    boolean hopeless() {
        int[] listed = filter == null ? null : filter.rows();
        float nodesToPass = listed == null ? wanted : (float) wanted * rowMap.rows() / (listed.length + 1);
        return costs.walk(4 * nodesToPass, 2 * nodesToPass) > scanCost;
    }

    boolean accepts(int node) {
        return RowFilter.acceptsAny(filter, rowMap, node);
    }

    boolean givesUp(int measured, int hops, int found) {
        float spent = costs.walk(measured, hops);
        float expected = found < wanted ? spent * WHOLE_TO_FOUND * (wanted + 2) / (found + 2) : spent;
        if (expected > scanCost && !scanCostKnown) {
            scanCostKnown = true;
            scanCost += costs.gather(RowFilter.passingShare(filter, rowMap.rows()) * rowMap.rows());
        }
        return expected > scanCost && (filter != null || spent > scanCost);
    }
}
