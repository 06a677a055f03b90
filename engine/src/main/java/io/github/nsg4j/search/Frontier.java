package io.github.nsg4j.search;

import static io.github.nsg4j.kernels.LittleEndian.INT;

import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.graph.Precision;
import io.github.nsg4j.graph.RowMap;
import io.github.nsg4j.kernels.Codes;
import io.github.nsg4j.search.queue.Pool;
import io.github.nsg4j.search.queue.Prefetcher;
import io.github.nsg4j.search.queue.Scored;
import io.github.nsg4j.search.queue.VisitedNodes;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * What a walk knows, and the steps that add to it. Nodes go by their numbers in the segment, at every level.
 *
 * <p>A node is first <em>estimated</em> from the block of a node that links to it, then <em>measured</em> by its own
 * vector, then <em>expanded</em> by reading its own block. Each stage costs more and passes fewer nodes on. Where edges
 * have no codes, every neighbour is measured.
 */
final class Frontier {
    /** Edges are listed least occluded first, and this many of them point every way that a descent needs. */
    private static final int GLANCED = 12;

    final Scorer scorer = new Scorer();

    /** The first {@link #measured} have their scores, and the rest await theirs. */
    final VisitedNodes visited = new VisitedNodes();

    final Pool pool = new Pool();
    final Sightings sightings = new Sightings();
    final Estimates estimates = new Estimates();
    final PassingNeighbours passing = new PassingNeighbours();

    private final VisitedNodes expanded = new VisitedNodes();
    private final Prefetcher prefetcher = new Prefetcher();
    private long[] blocks = new long[0];
    private int[] neighbours = new int[0];
    private Edges edges = Edges.EMPTY;
    private boolean coded;
    private int nodes;
    private int levelStart;

    /** Up to this position, every estimate under this bound has been taken. */
    private int takenUpTo;

    private float takenBelow;
    private boolean tookAllDue;
    private int measured;
    private int hops;
    private int hopsBeforeLevel;
    private long computations;

    /** Forgets the last walk, and measures the top level's navigating node. Counts of work go on until {@link #clearCounts}. */
    void start(Nsg nsg, int ranks) {
        forget(nsg, nsg.precision(), ranks, null);
        enter(nsg.levels().getLast());
        visited.add(edges.navigating() * edges.span());
        measure();
    }

    /** Likewise, for a walk that meets only passing nodes. It starts from those among every so many. */
    void startAmongPassing(Nsg nsg, int ranks, RowFilter filter, int step) {
        Precision uncoded = nsg.precision() == Precision.CODES ? Precision.BYTES : nsg.precision();
        forget(nsg, nsg.vectors().hasCodes() ? Precision.NODE_CODES : uncoded, ranks, filter);
        enter(nsg.edges());
        for (long node = step / 2; node < nodes; node += step) {
            if (RowFilter.acceptsAny(filter, nsg.vectors().rowMap(), (int) node)) {
                visited.add((int) node);
            }
        }
        fetchAndMeasure();
    }

    private void forget(Nsg nsg, Precision precision, int ranks, @Nullable RowFilter filter) {
        nodes = nsg.vectors().rowMap().nodes();
        scorer.startAt(precision);
        passing.reset(filter, nsg.vectors().rowMap());
        visited.reset(nodes);
        pool.reset(ranks);
        estimates.clear();
        measured = 0;
    }

    void clearCounts() {
        hops = 0;
        computations = 0;
    }

    /** Goes on in another graph, or afresh in the same one. What was measured stays. */
    void enter(Edges level) {
        edges = level;
        coded = scorer.precision() == Precision.CODES && level.codeWords() > 0;
        levelStart = estimates.size();
        takenUpTo = levelStart;
        hopsBeforeLevel = hops;
        expanded.reset(nodes);
        sightings.reset();
        if (neighbours.length < PassingNeighbours.most(level)) {
            neighbours = new int[PassingNeighbours.most(level)];
        }
    }

    void leave() {
        edges = Edges.EMPTY;
        passing.reset(null, RowMap.NONE);
    }

    /** Moves to a finer precision if nodes with this score are too near to rank, and returns whether it did. */
    boolean refineFor(float score, int ranks) {
        Precision before = scorer.precision();
        if (!scorer.refineFor(score)) {
            return false;
        }
        if (before != Precision.CODES || scorer.precision() != Precision.BYTES) {
            pool.reset(ranks);
            measured = 0;
        }
        enter(edges);
        return true;
    }

    boolean coded() {
        return coded;
    }

    int measured() {
        return measured;
    }

    boolean awaitsScores() {
        return measured < visited.size();
    }

    /** One for a node that this level has not expanded, else zero. */
    int unexpanded(long scored) {
        return expanded.lacks(Scored.index(scored));
    }

    /** Starts the cache misses for a range of nodes' blocks, and for the vectors that await scores. */
    void fetch(long[] scored, int from, int to) {
        if (blocks.length < to - from) {
            blocks = new long[2 * (to - from)];
        }
        for (int i = from; i != to; i++) {
            blocks[i - from] = indexAtLevel(scored[i]);
        }
        prefetcher.list(
                blocks, 0, to - from, edges.blockBytes(), coded ? edges.blockBytes() : Integer.BYTES * edges.slots());
        scorer.fetch(visited.scored(), measured, Math.min(visited.size(), measured + Scorer.AT_ONCE));
        prefetcher.fetch(edges.memory());
    }

    private int indexAtLevel(long scored) {
        return edges.span() == 1 ? Scored.index(scored) : Scored.index(scored) / edges.span();
    }

    /** Scores the nodes that await it, the first of which {@link #fetch} has fetched, and pools them. */
    void measure() {
        long[] scored = visited.scored();
        int end = visited.size();
        for (int from = measured; from < end; from += Scorer.AT_ONCE) {
            int to = Math.min(end, from + Scorer.AT_ONCE);
            if (from > measured) {
                scorer.fetch(scored, from, to);
            }
            scorer.score(scored, from, to);
        }
        pool.addAll(scored, measured, end);
        computations += end - measured;
        measured = end;
    }

    void fetchAndMeasure() {
        fetch(blocks, 0, 0);
        measure();
    }

    /** Measures every node of this level. */
    void measureLevel() {
        for (int hub = 0; hub < edges.nodes(); hub++) {
            visited.add(hub * edges.span());
        }
        fetchAndMeasure();
    }

    /** Estimates a measured node's neighbours, or visits them all. */
    void expand(long scored) {
        hops++;
        expanded.add(Scored.index(scored));
        if (coded) {
            estimateNeighbours(edges.blockAt(indexAtLevel(scored)), Scored.distance(scored));
        } else if (passing.inUse()) {
            visitNeighbours(passing.of(indexAtLevel(scored), edges, neighbours));
        } else {
            visitNeighbours(edges.read(indexAtLevel(scored), neighbours));
        }
    }

    /** Expands a node far enough for a descent, which is all the way unless each edge costs a read. */
    void glance(long scored) {
        if (coded || passing.inUse()) {
            expand(scored);
        } else {
            hops++;
            visitNeighbours(Math.min(GLANCED, edges.read(indexAtLevel(scored), neighbours)));
        }
    }

    private void estimateNeighbours(long block, float score) {
        int slots = edges.slots();
        int first = estimates.extend(slots);
        int[] listed = estimates.nodes();
        MemorySegment.copy(edges.memory(), INT, block, listed, first, slots);
        for (int slot = 0; slot != slots; slot += Codes.GROUP) {
            long group = block + edges.groupOffset(slot);
            scorer.estimate(edges.memory(), group, edges.codeWords(), score, estimates.scores(), first + slot);
        }
        if (edges.span() > 1) {
            for (int at = first; at < first + slots; at++) {
                listed[at] *= edges.span();
            }
        }
    }

    private void visitNeighbours(int degree) {
        for (int slot = 0; edges.span() > 1 && slot < degree; slot++) {
            neighbours[slot] *= edges.span();
        }
        visited.addAll(neighbours, degree);
        sightings.addAll(neighbours, 0, degree);
    }

    /**
     * Sights and visits the nodes that this level has estimated under a bound, or the best few if they are many. Returns
     * where the best of the new ones stands among the visited, or -1.
     */
    int takeEstimates(float bound, int most) {
        int from = bound <= takenBelow ? takenUpTo : levelStart;
        takenBelow = estimates.tighten(from, bound, pool.score(0), most);
        tookAllDue = takenBelow == bound;
        int count = estimates.findDue(from, estimates.size(), takenBelow);
        takenUpTo = estimates.size();
        int[] due = estimates.due();
        float[] scores = estimates.scores();
        long best = Long.MAX_VALUE;
        for (int i = 0; i != count; i++) {
            int node = estimates.nodes()[due[i]];
            long known = visited.lacks(node) - 1L;
            best = Math.min(best, (Scored.of(scores[due[i]], visited.size()) & ~known) | (known >>> 1));
            scores[due[i]] = Estimates.TAKEN;
            visited.add(node);
            due[i] = node;
        }
        sightings.addAll(due, 0, count);
        return Scored.index(best);
    }

    boolean tookAllDue() {
        return tookAllDue;
    }

    /** Visits the new node with the best estimate under a bound since a position, if there is one. */
    void takeBestEstimate(int from, float bound) {
        int count = estimates.findDue(from, estimates.size(), bound);
        long best = Long.MAX_VALUE;
        for (int i = 0; i != count; i++) {
            int at = estimates.due()[i];
            int node = estimates.nodes()[at];
            long known = visited.lacks(node) - 1L;
            best = Math.min(best, (Scored.of(estimates.scores()[at], node) & ~known) | (known >>> 1));
        }
        if (best != Long.MAX_VALUE) {
            visited.add(Scored.index(best));
        }
    }

    int hops() {
        return hops;
    }

    /** How much scratch the last walk took, in nodes or in what takes as much room. */
    int extent() {
        return Math.max(visited.size(), estimates.size() / 4);
    }

    int hopsOnLevel() {
        return hops - hopsBeforeLevel;
    }

    long computations() {
        return computations;
    }
}
