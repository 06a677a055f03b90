package io.github.nsg4j.search;

import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.graph.Precision;
import org.jspecify.annotations.Nullable;

/** Says when a scan would be quicker than a walk, or than the rest of one. Costs are in cache lines read in order. */
final class ScanPlanner {
    private static final float SCATTERED_READ = 10;
    private static final float FILTER_TEST = 0.6f;
    private static final float SCORE = 1;

    /** A walk that wants many nodes measures about this many for each, and expands about one. */
    private static final float MEASURED_A_WANTED = 4;

    /** A walk that has cost as much as a scan is most often near its end, so it may cost this many. */
    private static final float PATIENCE = 3;

    private @Nullable RowFilter filter;
    private int nodes;
    private int rows;
    private float vectorLines;
    private float blockLines;

    /** Unknown, and then not a number, until the filter has been sampled. */
    private float scanCost;

    void reset(Nsg nsg, @Nullable RowFilter rowFilter) {
        filter = rowFilter;
        nodes = nsg.vectors().rowMap().nodes();
        rows = nsg.vectors().rowMap().rows();
        vectorLines =
                nsg.vectors().space().grid().width() / 64f * (nsg.precision() == Precision.EXACT ? Float.BYTES : 1);
        blockLines = nsg.edges().blockBytes() / 64f;
        int[] listed = rowFilter == null ? null : rowFilter.rows();
        if (rowFilter == null) {
            scanCost = wholeScan();
        } else {
            scanCost = listed == null ? Float.NaN : Math.min(wholeScan(), gather(listed.length));
        }
    }

    void leave() {
        filter = null;
    }

    /** Whether even a walk that finds passing rows at their usual rate would cost more than a scan. */
    boolean scansFor(int k) {
        int[] listed = filter == null ? null : filter.rows();
        return exceedsScan(walkFor(listed == null ? k : (float) k * rows / (listed.length + 1)), 1);
    }

    /** Whether a walk has cost far more than a scan, or its filter will make it cost more. */
    boolean givesUp(Frontier frontier, StoppingRule rule) {
        float spent = walk((float) frontier.computations(), frontier.hops());
        return exceedsScan(Math.max(spent / PATIENCE, walkFor(rule.expectedWanted())), rule.passingShare());
    }

    /** Sampling the filter is dear, so it waits until the share that passes near the query speaks for a scan. */
    private boolean exceedsScan(float cost, float nearShare) {
        if (Float.isNaN(scanCost) && cost > testedScan(nearShare)) {
            scanCost = testedScan(RowFilter.passingShare(filter, rows));
        }
        return cost > scanCost;
    }

    private float walkFor(float wanted) {
        return walk(MEASURED_A_WANTED * wanted, wanted);
    }

    private float walk(float measured, float hops) {
        return measured * (SCATTERED_READ + vectorLines) + hops * (2 * SCATTERED_READ + blockLines);
    }

    private float wholeScan() {
        return nodes * (SCORE + vectorLines);
    }

    private float testedScan(float share) {
        return rows * FILTER_TEST + Math.min(wholeScan(), gather(share * rows));
    }

    /** Scoring listed rows, which lie apart. */
    private float gather(float count) {
        return count * (SCATTERED_READ / 2 + vectorLines);
    }
}
