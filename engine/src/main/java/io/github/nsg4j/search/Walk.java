package io.github.nsg4j.search;

import static io.github.nsg4j.kernels.LittleEndian.INT;

import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.graph.Precision;
import io.github.nsg4j.graph.Vectors;
import io.github.nsg4j.kernels.Codes;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The greedy best-first search, for queries and for the build.
 *
 * <p>A node is first <em>estimated</em> from the block of a node that links to it, then <em>measured</em> by its own
 * vector, then <em>expanded</em> by reading its own block. Each stage costs more and passes fewer nodes on. Without
 * codes, every neighbour is measured.
 *
 * <p>The walk goes in rounds, whose cache misses all start together. Rounds begin narrow, while each hop still changes
 * what comes next, and widen as the walk settles.
 */
public final class Walk {
    private static final int FIRST_MEASURES = 4;
    private static final int MOST_MEASURES = 32;
    private static final int MOST_HOPS = 16;

    final Scorer scorer = new Scorer();
    private final Prefetcher prefetcher = new Prefetcher();
    private final Effort hubEffort = new Effort();

    /** The nodes met at this level. The first {@link #measured} have their scores, and the rest await theirs. */
    private final Trail trail = new Trail();

    private final BucketQueue estimated = new BucketQueue();
    private final LongHeap unexpanded = new LongHeap();
    private final LongHeap entries = new LongHeap();
    private final Horizon horizon = new Horizon();
    private final long[] expanding = new long[MOST_HOPS + 1];
    private final float[] estimates = new float[Codes.GROUP];
    private final int[] neighbours = new int[Codes.GROUP];

    private Precision precision = Precision.CODES;
    private int entry;
    private int measured;

    private int hops;
    private long computations;

    void prepare(Vectors vectors, float[] query) {
        scorer.prepare(vectors, query);
        hops = 0;
        computations = 0;
    }

    /** Walks towards a vector, and returns the nodes that it measured. */
    public Trail explore(Nsg nsg, float[] vector, Effort effort) {
        prepare(nsg.vectors(), vector);
        run(nsg, effort, null, Float.POSITIVE_INFINITY, Edges.NONE);
        return trail;
    }

    /**
     * Descends through the hubs, then searches the NSG. Returns false if the guide gave up.
     *
     * @param absent a node to treat as missing, which is no hub, or {@link Edges#NONE}
     */
    boolean run(Nsg nsg, Effort effort, @Nullable Guide guide, float maxScore, int absent) {
        List<Edges> levels = nsg.levels();
        if (nsg.precision() == Precision.CODES) {
            scorer.prepareCodes();
        }
        hubEffort.towardsHubs(effort);
        entry = levels.getLast().navigating();
        entries.clear();
        for (int level = levels.size() - 1; level > 0; level--) {
            search(nsg, level, hubEffort, null, Float.POSITIVE_INFINITY, Edges.NONE);
            enterAtBeam(levels.get(level).span() / levels.get(level - 1).span());
        }
        return search(nsg, 0, effort, guide, maxScore, absent);
    }

    /** The next level starts from every hub in the beam, as they may lie in different clusters. */
    private void enterAtBeam(int span) {
        entries.clear();
        for (int i = 0; i < horizon.acceptedCount(); i++) {
            entries.add((long) horizon.acceptedNode(i) * span);
        }
        entry = horizon.bestNode() * span;
    }

    /** Searches one level, starting again more finely whenever the nearest nodes prove too near to rank. */
    private boolean search(Nsg nsg, int level, Effort effort, @Nullable Guide guide, float maxScore, int absent) {
        Edges edges = nsg.levels().get(level);
        precision = nsg.precision();
        for (int from = entry; ; from = horizon.bestNode()) {
            start(edges, from, absent);
            horizon.reset(effort, maxScore);
            float resolution = scorer.resolution(precision);
            boolean finished = walk(edges, effort.rank, guide, resolution);
            computations += measured;
            if (!finished || !(horizon.reach() < resolution)) {
                return finished;
            }
            precision = horizon.reach() < scorer.resolution(Precision.BYTES) ? Precision.EXACT : Precision.BYTES;
        }
    }

    private void start(Edges edges, int from, int absent) {
        trail.reset(edges.nodes(), absent);
        trail.meet(from);
        for (int i = 0; i < entries.size(); i++) {
            trail.meet((int) entries.get(i));
        }
        if (scorer.innerProduct() && edges.span() == 1) {
            // The longest vectors lie around the navigating node, and can win from any direction.
            trail.meet(edges.navigating());
            meetNeighbours(edges, edges.blockAt(edges.navigating()));
        }
        measured = 0;
        estimated.clear();
        unexpanded.clear();
    }

    private boolean walk(Edges edges, int rank, @Nullable Guide guide, float resolution) {
        boolean coded = precision == Precision.CODES && edges.codeWords() > 0;
        int fetchBytes = coded ? edges.blockBytes() : Integer.BYTES * edges.slots();
        int firstHop = hops;
        int count = 0;
        while (count > 0 || measured < trail.size()) {
            // The most promising estimate is nearly always expanded, so its block is fetched along with its vector.
            int first = measured;
            boolean eager = coded && first < trail.size();
            expanding[count] = eager ? trail.scored()[first] : 0;
            prefetcher.list(expanding, 0, eager ? count + 1 : count, edges.blockBytes(), fetchBytes);
            scorer.fetch(trail.scored(), first, trail.size(), edges.span(), precision == Precision.EXACT);
            prefetcher.fetch(edges.memory());
            measure(edges.span(), eager, guide);
            if (horizon.reach() < resolution) {
                return true;
            }
            if (eager) {
                expanding[count++] = trail.scored()[first];
            }
            for (int i = 0; i < count; i++) {
                expand(edges, expanding[i], coded);
            }
            if (guide != null && guide.givesUp(measured, hops, horizon.acceptedCount())) {
                return false;
            }
            horizon.closeMarginIfSpent();
            int settled = hops - firstHop;
            if (coded) {
                chooseMeasures(rank == 1 ? 1 : Math.min(rank, FIRST_MEASURES) + settled / 2);
            }
            count = chooseHops(1 + settled / (coded ? 4 : 8));
        }
        return true;
    }

    private void measure(int span, boolean expandsFirst, @Nullable Guide guide) {
        long[] scored = trail.scored();
        int from = measured;
        measured = trail.size();
        // Scoring has a loop of its own, so that no mispredicted branch keeps one score from overlapping the next.
        scorer.score(scored, from, measured, span, precision == Precision.EXACT);
        for (int i = from; i < measured; i++) {
            horizon.observe(scored[i], guide);
            if (Scored.distance(scored[i]) <= horizon.expandBound() && (i > from || !expandsFirst)) {
                unexpanded.add(scored[i]);
            }
        }
    }

    private int chooseHops(int wanted) {
        int most = Math.min(wanted, MOST_HOPS);
        float bound = horizon.expandBound();
        int count = 0;
        while (count < most && unexpanded.size() > 0 && Scored.distance(unexpanded.least()) <= bound) {
            expanding[count++] = unexpanded.removeLeast();
        }
        return count;
    }

    private void chooseMeasures(int wanted) {
        int lastBucket = BucketQueue.bucket(horizon.measureBound());
        for (int end = trail.size() + Math.min(wanted, MOST_MEASURES); trail.size() < end; ) {
            int node = estimated.poll(lastBucket);
            if (node == BucketQueue.EMPTY) {
                return;
            }
            trail.meet(node);
        }
    }

    private void expand(Edges edges, long scored, boolean coded) {
        if (!horizon.takeHop(scored)) {
            return;
        }
        hops++;
        long block = edges.blockAt(Scored.index(scored));
        if (coded) {
            for (int slot = 0; slot != edges.slots(); slot += Codes.GROUP) {
                estimateGroup(edges, block, slot, Scored.distance(scored));
            }
        } else {
            meetNeighbours(edges, block);
        }
    }

    private void estimateGroup(Edges edges, long block, int slot, float score) {
        MemorySegment blocks = edges.memory();
        int near = scorer.estimate(
                blocks, block + edges.groupOffset(slot), edges.codeWords(), score, horizon.measureBound(), estimates);
        int fresh = 0;
        for (; near != 0; near &= near - 1) {
            int edge = Integer.numberOfTrailingZeros(near);
            neighbours[edge] = blocks.get(INT, block + (long) Integer.BYTES * (slot + edge));
            fresh |= trail.isNew(neighbours[edge]) << edge;
        }
        estimated.addAll(fresh, estimates, neighbours);
    }

    private void meetNeighbours(Edges edges, long block) {
        MemorySegment blocks = edges.memory();
        for (long at = block, end = block + (long) Integer.BYTES * edges.slots(); at != end; at += Integer.BYTES) {
            int neighbour = blocks.get(INT, at);
            if (neighbour == Edges.NONE) {
                return;
            }
            trail.meet(neighbour);
        }
    }

    /** The node at which the last walk entered its lowest level. */
    public int entry() {
        return entry;
    }

    boolean endedFar(Remoteness remoteness) {
        return horizon.endedFar(remoteness);
    }

    Trail trail() {
        return trail;
    }

    int hops() {
        return hops;
    }

    long computations() {
        return computations;
    }

    /** The most that one of the k nearest accepted nodes within the radius can have scored. Ends the walk's use. */
    float scoreLimit(int k) {
        return scorer.likelyLimit(horizon.limitOf(k), precision == Precision.EXACT);
    }

    /** Whether the walk ran out of nodes before it had accepted k, with nothing to bound it. */
    boolean fellShortOf(int k) {
        return horizon.reach() == Float.POSITIVE_INFINITY && horizon.acceptedCount() < k;
    }
}
