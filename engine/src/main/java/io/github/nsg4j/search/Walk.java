package io.github.nsg4j.search;

import static io.github.nsg4j.kernels.LittleEndian.INT;

import io.github.nsg4j.kernels.Codes;
import io.github.nsg4j.segment.Edges;
import io.github.nsg4j.segment.Nsg;
import io.github.nsg4j.segment.Precision;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The greedy best-first search, for queries and for the build.
 *
 * <p>A node is first <em>estimated</em> from the block of a node that links to it, then <em>measured</em> by its own
 * vector, then <em>expanded</em> by reading its own block. Each stage costs more and passes fewer nodes on. Without
 * codes, every neighbour is measured. The walk goes in rounds, whose cache misses all start together.
 */
public final class Walk {
    static final boolean STATS = Boolean.getBoolean("stats");
    public static int MEASURES_A_ROUND = 6, HOPS_A_ROUND = 2, EAGER = 1, HUB_MEASURES = 2, SEEDS = 2, HUB_RANK = 2;
    public static float HUB_MARGIN = 0;
    public static long statRounds, statHubHops, statHubMeasures, statHops, statMeasures, statAdds, statEscalations;

    /** A walk within a radius still needs this many nodes in hand to find its way there. */
    private static final int WAY_FINDING_RANK = 10;

    final Scorer scorer = new Scorer();
    private final Effort hubEffort = new Effort();
    private final BucketQueue estimated = new BucketQueue();
    private final LongHeap unexpanded = new LongHeap();
    private final Nearest accepted = new Nearest();
    private final Nearest wayFinders = new Nearest();
    private final Nearest seeds = new Nearest();
    private final float[] estimates = new float[Codes.GROUP];
    private final long[] expanding = new long[64];

    /** Every node met at this level. The first {@link #measured} have their scores, and the rest await theirs. */
    private long[] trail = new long[1024];

    private int met;
    private int measured;
    private long[] visited = new long[0];
    private int hidden = Edges.NONE;

    private Precision precision = Precision.CODES;
    private float radius;
    private float reach;
    private float expandBound;
    private float measureBound;
    private float hopsAllowedInMargin;
    private int hops;
    private long computations;

    /** Walks towards a vector, and leaves what it met in the trail. */
    public void explore(Nsg nsg, float[] vector, Effort effort) {
        scorer.prepare(nsg.vectors(), vector);
        run(nsg, effort, null, Float.POSITIVE_INFINITY, Edges.NONE);
    }

    public int trailSize() {
        return measured;
    }

    /** A {@link Scored} node. */
    public long trail(int index) {
        return trail[index];
    }

    int hops() {
        return hops;
    }

    long computations() {
        return computations;
    }

    /** The score of the last accepted node that counted, or the radius if that is less. */
    float reach() {
        return Math.min(accepted.limit(), radius);
    }

    int acceptedCount() {
        return accepted.size();
    }

    /** Whether the walk ended for want of nodes, before anything bounded it. */
    boolean ranDry() {
        return reach == Float.POSITIVE_INFINITY;
    }

    /**
     * Descends through the hubs, then searches the NSG. Returns false if the guide gave up.
     *
     * @param absent a node to treat as missing, which is no hub, or {@link Edges#NONE}
     */
    boolean run(Nsg nsg, Effort effort, @Nullable Guide guide, float maxScore, int absent) {
        List<Edges> levels = nsg.levels();
        if (visited.length <= nsg.edges().nodes() >> 6) {
            visited = new long[(nsg.edges().nodes() >> 6) + 1];
        }
        precision = nsg.precision();
        if (precision == Precision.CODES) {
            scorer.prepareCodes();
        }
        hops = 0;
        computations = 0;
        seeds.reset(SEEDS);
        hubEffort.beam(HUB_RANK).measureMargin = hubEffort.expandMargin = HUB_MARGIN;
        hubEffort.patience = 1;
        radius = Float.POSITIVE_INFINITY;
        for (int level = levels.size() - 1; level > 0; level--) {
            search(levels.get(level), hubEffort, null, Edges.NONE);
            if (STATS) {
                statHubMeasures += measured;
            }
            keepSeeds(levels.get(level));
        }
        if (STATS) {
            statHubHops += hops;
        }
        radius = maxScore;
        boolean done = search(nsg.edges(), effort, guide, absent);
        if (STATS) {
            statHops += hops;
        }
        if (STATS) {
            statMeasures += measured;
        }
        return done;
    }

    /** Searches one level, starting again more finely whenever the nearest nodes prove too near to rank. */
    private boolean search(Edges edges, Effort effort, @Nullable Guide guide, int absent) {
        while (true) {
            start(edges, effort, absent);
            float resolution = scorer.resolution(precision);
            boolean finished = walk(edges, effort, guide, resolution);
            computations += measured;
            if (!finished || !(reach < resolution)) {
                return finished;
            }
            if (STATS) {
                statEscalations++;
            }
            precision = reach < scorer.resolution(Precision.BYTES) ? Precision.EXACT : Precision.BYTES;
            keepSeeds(edges);
        }
    }

    private void keepSeeds(Edges edges) {
        seeds.reset(SEEDS);
        for (int i = 0; i < measured; i++) {
            seeds.offer(Scored.of(Scored.distance(trail[i]), Scored.index(trail[i]) * edges.span()));
        }
    }

    private void start(Edges edges, Effort effort, int absent) {
        for (int i = 0; i < met; i++) {
            visited[Scored.index(trail[i]) >> 6] = 0;
        }
        if (hidden != Edges.NONE) {
            visited[hidden >> 6] = 0;
        }
        hidden = absent;
        if (absent != Edges.NONE) {
            visited[absent >> 6] = 1L << absent;
        }
        met = 0;
        measured = 0;
        estimated.clear();
        unexpanded.clear();
        accepted.reset(effort.rank);
        wayFinders.reset(Math.min(effort.rank, WAY_FINDING_RANK));
        reach = Float.POSITIVE_INFINITY;
        expandBound = reach;
        measureBound = reach;
        hopsAllowedInMargin = 0;
        if (seeds.size() == 0) {
            meet(edges.navigating());
        }
        while (seeds.size() > 0) {
            meet(Scored.index(seeds.removeGreatest()) / edges.span());
        }
    }

    private boolean walk(Edges edges, Effort effort, @Nullable Guide guide, float resolution) {
        boolean coded = precision == Precision.CODES && edges.codeWords() > 0;
        boolean exact = precision == Precision.EXACT;
        int fetchBytes = coded ? edges.blockBytes() : Integer.BYTES * edges.slots();
        int measuresARound = effort != hubEffort ? MEASURES_A_ROUND : HUB_MEASURES;
        for (int count = 0; count > 0 || measured < met; count = chooseHops()) {
            if (STATS) {
                statRounds++;
            }
            int end = met;
            // The most promising node is nearly always expanded, so its block is fetched along with its vector.
            int eagerEnd = coded ? Math.min(end, measured + EAGER) : 0;
            for (int i = measured; i < end; i++) {
                scorer.fetch(Scored.index(trail[i]) * edges.span(), exact);
            }
            for (int i = measured; i < eagerEnd; i++) {
                scorer.fetch(edges.memory(), edges.blockAt(Scored.index(trail[i])), fetchBytes);
            }
            for (int i = 0; i < count; i++) {
                scorer.fetch(edges.memory(), edges.blockAt(Scored.index(expanding[i])), fetchBytes);
            }
            for (int i = measured; i < end; i++) {
                int node = Scored.index(trail[i]);
                float score = scorer.score(node * edges.span(), exact);
                trail[i] = Scored.of(score, node);
                if (score < reach) {
                    admit(trail[i], effort, guide);
                }
                if (i < eagerEnd) {
                    expanding[count++] = trail[i];
                } else if (score <= expandBound) {
                    unexpanded.add(trail[i]);
                }
            }
            measured = end;
            if (reach < resolution) {
                return true;
            }
            for (int i = 0; i < count; i++) {
                expand(edges, expanding[i], coded, effort);
            }
            if (coded) {
                chooseMeasures(measuresARound);
            }
            if (guide != null && guide.givesUp(measured, hops, accepted.size())) {
                return false;
            }
        }
        return true;
    }

    private void admit(long scored, Effort effort, @Nullable Guide guide) {
        if (guide == null || guide.accepts(Scored.index(scored))) {
            accepted.offer(scored);
        }
        reach = accepted.limit();
        if (radius < reach) {
            wayFinders.offer(scored);
            reach = Math.min(reach, Math.max(radius, wayFinders.limit()));
        }
        if (reach < Float.POSITIVE_INFINITY) {
            expandBound = reach + effort.expandMargin * Math.abs(reach);
            measureBound = reach + effort.measureMargin * Math.abs(reach);
        }
    }

    private int chooseHops() {
        int count = 0;
        while (count < HOPS_A_ROUND && unexpanded.size() > 0 && Scored.distance(unexpanded.least()) <= expandBound) {
            expanding[count++] = unexpanded.removeLeast();
        }
        return count;
    }

    private void chooseMeasures(int most) {
        int lastBucket = BucketQueue.bucket(measureBound);
        for (int end = met + most; met < end; ) {
            int node = estimated.poll(lastBucket);
            if (node == BucketQueue.EMPTY) {
                return;
            }
            meet(node);
        }
    }

    private void expand(Edges edges, long scored, boolean coded, Effort effort) {
        float score = Scored.distance(scored);
        if (score > expandBound || (score > reach && hopsAllowedInMargin <= 0)) {
            return;
        }
        hopsAllowedInMargin += score > reach ? -1 : effort.patience;
        hops++;
        MemorySegment blocks = edges.memory();
        long block = edges.blockAt(Scored.index(scored));
        if (!coded) {
            for (int slot = 0; slot < edges.slots(); slot++) {
                int neighbour = blocks.get(INT, block + (long) Integer.BYTES * slot);
                if (neighbour == Edges.NONE) {
                    break;
                }
                meet(neighbour);
            }
            return;
        }
        for (int slot = 0; slot < edges.slots(); slot += Codes.GROUP) {
            int near = scorer.estimate(
                    blocks, block + edges.groupOffset(slot), edges.codeWords(), score, measureBound, estimates);
            for (; near != 0; near &= near - 1) {
                int edge = Integer.numberOfTrailingZeros(near);
                int neighbour = blocks.get(INT, block + (long) Integer.BYTES * (slot + edge));
                if ((visited[neighbour >> 6] >>> neighbour & 1) == 0) {
                    if (STATS) {
                        statAdds++;
                    }
                    estimated.add(estimates[edge], neighbour);
                }
            }
        }
    }

    /** Queues a node to be measured, unless it was met before. Whether it was is a coin toss, hence no branch. */
    private void meet(int node) {
        if (met == trail.length) {
            trail = Arrays.copyOf(trail, 2 * met);
        }
        long word = visited[node >> 6];
        visited[node >> 6] = word | 1L << node;
        trail[met] = node;
        met += (int) (~word >>> node) & 1;
    }
}
