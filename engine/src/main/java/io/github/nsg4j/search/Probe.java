package io.github.nsg4j.search;

import io.github.nsg4j.Metric;
import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.graph.Precision;
import io.github.nsg4j.graph.Space;
import io.github.nsg4j.graph.Vectors;
import io.github.nsg4j.search.queue.Nearest;
import io.github.nsg4j.search.queue.Pool;
import io.github.nsg4j.search.queue.Scored;
import java.util.Arrays;

/** Measures a {@link Calibration} by searching for a sample of the stored rows. It needs no exact answers. */
public final class Probe {
    private static final int SAMPLES = 2048;

    /** A survey costs as much as ten walks or more, so only one ordinary query in this many may seem to need one. */
    private static final int RARE = 1024;

    private static final int CODE_SAMPLES = 128;

    /** Reading more vectors than this for ten hits costs more than walking by bytes would. */
    private static final int MOST_CLOSE = 80;

    private static final int RARELY_OUTDONE = 512;
    private static final int LONGEST_COMPARED = 16;
    private static final Effort BRIEF = Effort.brief(10, 128);

    private Probe() {}

    /** Whether the nodes' own codes tell near rows apart well enough that few vectors need be read to rank them. */
    public static boolean codesSuffice(Nsg nsg, Runnable afterReading) {
        Vectors vectors = nsg.vectors();
        float[] row = new float[vectors.space().dimension()];
        Walk walk = new Walk();
        Pool pool = walk.frontier.pool;
        Scorer scorer = walk.frontier.scorer;
        int blurred = 0;
        for (int sample = 0; sample < CODE_SAMPLES; sample++) {
            vectors.read(
                    vectors.rowMap()
                            .firstRow((int) ((sample + 0.5) * vectors.rowMap().nodes() / CODE_SAMPLES)),
                    row);
            walk.explore(nsg, row, BRIEF);
            long last = pool.get(Math.min(BRIEF.k(), pool.size() - 1));
            int close = pool.countWithin(Scored.distance(last) + 2 * scorer.deviation(last));
            blurred += scorer.precision() != Precision.NODE_CODES || close > MOST_CLOSE ? 1 : 0;
            afterReading.run();
        }
        return blurred <= CODE_SAMPLES / 8;
    }

    /** Calls back after each stretch of scattered reading. */
    public static Calibration measure(Nsg nsg, Runnable afterReading) {
        Vectors vectors = nsg.vectors();
        int nodes = vectors.rowMap().nodes();
        int samples = Math.min(SAMPLES, nodes);
        int[] longest = vectors.space().metric() == Metric.DOT ? longest(vectors, afterReading) : new int[0];
        float[] distances = new float[samples];
        float[] remoteness = new float[samples];
        float[] row = new float[vectors.space().dimension()];
        Walk walk = new Walk();
        Scorer scorer = walk.frontier.scorer;
        Survey survey = new Survey(walk);
        int found = 0;
        int outdone = 0;
        for (int sample = 0; sample < samples; sample++) {
            int node = (int) ((sample + 0.5) * nodes / samples);
            vectors.read(vectors.rowMap().firstRow(node), row);
            walk.explore(nsg, row, BRIEF);
            float own = scorer.scoreOf(node);
            float best = walk.frontier.pool.score(0);
            float slack = 3 * scorer.deviation(Scored.of(own, node));
            if (best <= scorer.likelyLimit(own) + slack) {
                found++;
                distances[sample] = survey.distance(1);
                remoteness[sample] = survey.remoteness(1);
            }
            for (int i = 0; i < Math.min(longest.length, LONGEST_COMPARED); i++) {
                best = Math.min(best, scorer.scoreOf(longest[i]));
            }
            outdone += longest.length > 0 && scorer.likelyLimit(best) + slack < own ? 1 : 0;
            afterReading.run();
        }
        int rare = Math.min(Math.ceilDiv(samples, RARE), samples - 1);
        // Where longer rows outdo a row as its own answer, no query ends among its like.
        float rareDistance = outdone > samples / RARELY_OUTDONE ? -1 : passedBy(rare, distances);
        return new Calibration(rareDistance, passedBy(rare, remoteness), (float) found / samples, 1, longest);
    }

    /** The value that only so many pass. */
    private static float passedBy(int count, float[] values) {
        Arrays.sort(values);
        return values[values.length - 1 - count];
    }

    /** The square root of the nodes' number, longest first. */
    private static int[] longest(Vectors vectors, Runnable afterReading) {
        int nodes = vectors.rowMap().nodes();
        Nearest kept = new Nearest();
        kept.reset((int) Math.sqrt(nodes));
        float[] row = new float[vectors.space().dimension()];
        for (int position = 0; position < vectors.rowMap().rows(); position++) {
            int node = vectors.rowMap().node(position);
            if (vectors.rowMap().isFirst(position)) {
                vectors.read(position, row);
                kept.offer(Scored.of(
                        (float) -(Space.length(row, row.length)
                                * vectors.space().scale()),
                        node));
            }
            if (position % SAMPLES == 0) {
                afterReading.run();
            }
        }
        int[] longest = new int[kept.size()];
        for (int rank = longest.length - 1; rank >= 0; rank--) {
            longest[rank] = Scored.index(kept.removeGreatest());
        }
        return longest;
    }
}
