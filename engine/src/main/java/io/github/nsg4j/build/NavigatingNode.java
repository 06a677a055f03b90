package io.github.nsg4j.build;

import io.github.nsg4j.build.input.Rows;
import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.search.queue.Scored;
import java.util.concurrent.atomic.LongAccumulator;

/** Step 2: the node nearest the centroid. Points are centred on the centroid of the bulk, so that is the shortest. */
final class NavigatingNode {
    private NavigatingNode() {}

    static int find(Rows points, Workers workers) {
        float[] origin = new float[points.width()];
        LongAccumulator least = new LongAccumulator(Math::min, Long.MAX_VALUE);
        workers.forEach(
                points.count(), 4096, () -> node -> least.accumulate(Scored.of(points.squaredTo(origin, node), node)));
        return Scored.index(least.get());
    }
}
