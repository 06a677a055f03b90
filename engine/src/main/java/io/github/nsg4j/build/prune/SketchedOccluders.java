package io.github.nsg4j.build.prune;

import static io.github.nsg4j.kernels.Kernels.SKETCHES;
import static io.github.nsg4j.kernels.Sketches.WORDS;

import io.github.nsg4j.build.input.Rows;
import io.github.nsg4j.kernels.Sketches;
import io.github.nsg4j.search.queue.Scored;

/**
 * Distances from each candidate's exact length and a sketch of its direction, which gives angles to about three degrees
 * at any scale. Points with fewer coordinates than a sketch has bits get several thresholds for each.
 */
final class SketchedOccluders implements Occluders {
    private static final int BITS = Integer.SIZE * WORDS;

    /** The thresholds together span about this many standard deviations of a coordinate. */
    private static final float SPAN = 2.8f;

    /** Near 60 degrees, a threshold of t deviations parts two points exp(−this · t²) times as often as zero does. */
    private static final double FALL_OFF = 0.55;

    private final Rows points;
    private final int coordinates;
    private final int levels;
    private final float spacingALength;
    private final float radiansABit;
    private final float[] centre;
    private int[] sketches = new int[0];
    private float[] lengths = new float[0];

    SketchedOccluders(Rows points) {
        this.points = points;
        centre = new float[points.width()];
        coordinates = Math.min(points.width(), BITS);
        levels = BITS / coordinates;
        spacingALength = SPAN / levels / (float) Math.sqrt(points.width());
        double partings = 0;
        for (int level = 0; level < levels; level++) {
            double threshold = (level - (levels - 1) / 2.0) * SPAN / levels;
            partings += StrictMath.exp(-FALL_OFF * threshold * threshold);
        }
        radiansABit = (float) (Math.PI / partings / coordinates);
    }

    @Override
    public void begin(int node, long[] candidates, int count) {
        if (lengths.length < count) {
            lengths = new float[2 * Sketches.padded(count)];
            sketches = new int[WORDS * lengths.length];
        }
        points.read(node, centre, 0);
        for (int rank = 0; rank < count; rank++) {
            lengths[rank] = (float) Math.sqrt(Scored.distance(candidates[rank]));
            SKETCHES.sketch(
                    centre,
                    coordinates,
                    points.memory(),
                    points.at(Scored.index(candidates[rank])),
                    levels,
                    spacingALength * lengths[rank],
                    sketches,
                    Sketches.position(rank));
        }
    }

    @Override
    public void lower(int kept, int end, int[] least) {
        SKETCHES.lower(sketches, lengths, radiansABit, kept, end, least);
    }
}
