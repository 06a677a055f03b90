package io.github.nsg4j.search;

import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.graph.Precision;
import io.github.nsg4j.graph.Vectors;
import org.jspecify.annotations.Nullable;

/**
 * Weighs three ways to search: a walk, a walk among the passing nodes alone, and a scan. It also says when a walk should
 * give way to one of the others. Costs are in cache lines read in order.
 */
final class ScanPlanner {
    private static final float SCATTERED_READ = 10;
    private static final float FILTER_TEST = 0.6f;
    private static final float SCORE = 1;

    /** A walk that has cost as much as a scan is most often near its end, so it may cost this many. */
    private static final float PATIENCE = 3;

    /** A walk that wants many nodes expands about one for each. It measures this many a hop, if edges have codes or not. */
    private static final float MEASURED_A_CODED_HOP = 4;

    private static final float MEASURED_A_HOP = 14;

    /** A walk among passing nodes makes about this many hops more than it wants nodes. */
    private static final float PASSING_HOPS = 200;

    /** With fewer passing neighbours a node than this, the passing nodes fall apart into islands. */
    private static final int LEAST_NEIGHBOURS = 8;

    private @Nullable RowFilter filter;
    private int k;
    private int nodes;
    private int rows;
    private float walkedLines;
    private float scannedLines;
    private float blockLines;
    private float measuredAHop;

    /** Unknown, and then not a number, until the filter has been sampled. */
    private float share;

    void reset(Nsg nsg, @Nullable RowFilter rowFilter, int wanted) {
        Vectors vectors = nsg.vectors();
        filter = rowFilter;
        k = wanted;
        nodes = vectors.rowMap().nodes();
        rows = vectors.rowMap().rows();
        float uncodedLines = (vectors.hasBytes() ? vectors.space().grid().width() : vectors.rowBytes()) / 64f;
        scannedLines = vectors.hasCodes() ? vectors.codes().bytesANode() / 64f : uncodedLines;
        walkedLines = nsg.precision() == Precision.NODE_CODES ? scannedLines : uncodedLines;
        blockLines = nsg.edges().blockBytes() / 64f;
        measuredAHop = nsg.precision() == Precision.CODES ? MEASURED_A_CODED_HOP : MEASURED_A_HOP;
        share = rowFilter != null && rowFilter.count() == RowFilter.UNKNOWN
                ? Float.NaN
                : RowFilter.passingShare(rowFilter, rows);
    }

    void leave() {
        filter = null;
    }

    /** Whether a walk is worth starting: one that finds passing rows at their usual rate would be the cheapest. */
    boolean walks() {
        return !exceedsOthers(walkFor(Float.isNaN(share) ? k : k / Math.max(share, 1f / rows)), 1);
    }

    /** Whether a walk among the passing nodes should be cheaper than a scan. */
    boolean walksAmongPassing() {
        sample();
        return filter != null && passingWalk(share) < scan(share);
    }

    /** The step between the nodes that such a walk tries as starts, to get twice the root of the number that pass. */
    int stepBetweenStarts() {
        return (int) Math.sqrt(share * nodes) / 2 | 1;
    }

    /** Whether such a walk tests more nodes than there are passing rows. */
    boolean testsManyNodes() {
        return passingLists(share) * 32 > share * rows / 2;
    }

    /** Whether a walk has cost far more than another way, or its filter will make it cost more. */
    boolean givesUp(Frontier frontier, StoppingRule rule) {
        PassingNeighbours passing = frontier.passing;
        if (passing.inUse()) {
            int hops = frontier.hopsOnLevel();
            return passing.found() < (long) LEAST_NEIGHBOURS * (hops - LEAST_NEIGHBOURS)
                    || passingWalk((float) frontier.computations(), (float) passing.listsRead())
                            > PATIENCE * scan(share);
        }
        float spent = walk((float) frontier.computations(), frontier.hops());
        return exceedsOthers(walkFor(rule.expectedWanted()), rule.passingShare())
                || (spent > PATIENCE * scan(rule.passingShare()) && spent > PATIENCE * sampledScan());
    }

    /** Sampling the filter is dear, so it waits until the share that passes near the query speaks for another way. */
    private boolean exceedsOthers(float cost, float nearShare) {
        if (Float.isNaN(share) && cost > cheapestOther(nearShare)) {
            sample();
        }
        return cost > cheapestOther(share);
    }

    private void sample() {
        share = Float.isNaN(share) ? RowFilter.passingShare(filter, rows) : share;
    }

    private float sampledScan() {
        sample();
        return scan(share);
    }

    private float cheapestOther(float passing) {
        return filter == null ? scan(1) : Math.min(scan(passing), passingWalk(passing));
    }

    private float walkFor(float wanted) {
        return walk(measuredAHop * wanted, wanted);
    }

    private float walk(float measured, float hops) {
        return measured * (SCATTERED_READ + walkedLines) + hops * (2 * SCATTERED_READ + blockLines);
    }

    private float passingWalk(float passing) {
        float measured = 2 * (float) Math.sqrt(passing * nodes) + MEASURED_A_HOP * (k + PASSING_HOPS);
        return passingWalk(measured, passingLists(passing));
    }

    private float passingLists(float passing) {
        return (k + PASSING_HOPS) * Math.min(32, 1 + 1 / passing);
    }

    private float passingWalk(float measured, float lists) {
        return measured * (SCATTERED_READ / 2 + scannedLines) + lists * (SCATTERED_READ + 32 * FILTER_TEST / 2);
    }

    private float scan(float passing) {
        float tests = filter != null && filter.count() == RowFilter.UNKNOWN ? rows * FILTER_TEST : 0;
        return tests + Math.min(nodes * (SCORE + scannedLines), passing * rows * (2 * SCORE + 1.25f * scannedLines));
    }
}
