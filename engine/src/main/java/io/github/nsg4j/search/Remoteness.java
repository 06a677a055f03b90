package io.github.nsg4j.search;

import io.github.nsg4j.graph.Space;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Tells whether a walk ended far from the rows: with a k-th score beyond that of nearly all sampled queries. Inner
 * products must also all be negative.
 *
 * <pre>
 * | int count | for each k from 1: float bound |
 * </pre>
 */
public final class Remoteness {
    static final Remoteness NEVER = new Remoteness(new float[0]);

    private static final float PAST_THE_RARE = 1.05f;

    /** Where scores have a long tail, this bound comes first. */
    private static final float PAST_THE_COMMON = 2;

    private final float[] bounds;

    private Remoteness(float[] bounds) {
        this.bounds = bounds;
    }

    /** From each sampled query's distances to its nearest nodes, nearest first. */
    public static Remoteness of(float[][] nearest, Space space) {
        int ranks = Arrays.stream(nearest)
                .mapToInt(distances -> distances.length)
                .min()
                .orElse(0);
        float[] bounds = new float[ranks];
        float[] scores = new float[nearest.length];
        for (int rank = 0; rank < bounds.length; rank++) {
            for (int query = 0; query < scores.length; query++) {
                scores[query] = space.toScore(nearest[query][rank], 1);
            }
            Arrays.sort(scores);
            float common = scores[scores.length * 9 / 10];
            float rare = scores[scores.length * 199 / 200];
            bounds[rank] = Math.max(0, Math.min(PAST_THE_COMMON * common, PAST_THE_RARE * rare));
        }
        return new Remoteness(bounds);
    }

    /** With each bound this many times as far. */
    public Remoteness times(float factor) {
        float[] wider = new float[bounds.length];
        Space.multiply(bounds, bounds.length, factor, wider);
        return new Remoteness(wider);
    }

    static Remoteness read(ByteBuffer in) {
        float[] bounds = new float[in.getInt()];
        for (int rank = 0; rank < bounds.length; rank++) {
            bounds[rank] = in.getFloat();
        }
        return new Remoteness(bounds);
    }

    int byteSize() {
        return Integer.BYTES + Float.BYTES * bounds.length;
    }

    void write(ByteBuffer out) {
        out.putInt(bounds.length);
        for (float bound : bounds) {
            out.putFloat(bound);
        }
    }

    boolean canBeFar() {
        return bounds.length > 0;
    }

    /** Past the measured ranks, scores are allowed to grow as they do in a plane. */
    boolean isFar(float score, float rank) {
        if (!canBeFar()) {
            return false;
        }
        return score > bounds[Math.clamp((int) rank, 1, bounds.length) - 1] * Math.max(1, rank / bounds.length);
    }
}
