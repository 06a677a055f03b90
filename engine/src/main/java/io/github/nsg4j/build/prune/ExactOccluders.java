package io.github.nsg4j.build.prune;

import io.github.nsg4j.build.input.Rows;
import io.github.nsg4j.search.queue.Scored;

/** Exact distances, for the paper's rule. That rule never takes an occluded candidate, so those are passed over. */
final class ExactOccluders implements Occluders {
    private final Rows points;
    private final float[] point;
    private long[] candidates = new long[0];

    ExactOccluders(Rows points) {
        this.points = points;
        point = new float[points.width()];
    }

    @Override
    public void begin(int node, long[] scored, int count) {
        candidates = scored;
    }

    @Override
    public void lower(int kept, int end, int[] least) {
        points.read(Scored.index(candidates[kept]), point, 0);
        for (int rank = kept + 1; rank < end; rank++) {
            if (least[rank] >= Float.floatToRawIntBits(Scored.distance(candidates[rank]))) {
                float squared = points.squaredTo(point, Scored.index(candidates[rank]));
                least[rank] = Math.min(least[rank], Float.floatToRawIntBits(squared));
            }
        }
    }
}
