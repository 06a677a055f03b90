package io.github.nsg4j.search;

import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.graph.Precision;

/** Rough costs of walking and of scanning, in cache lines read in order. They only choose between the two. */
final class Costs {
    private static final float SCATTERED_READ = 10;
    private static final float FILTER_TEST = 0.6f;
    private static final float SCORE = 1;

    private float vectorLines;
    private float blockLines;

    void reset(Nsg nsg) {
        vectorLines =
                nsg.vectors().space().grid().width() / 64f * (nsg.precision() == Precision.EXACT ? Float.BYTES : 1);
        blockLines = nsg.edges().blockBytes() / 64f;
    }

    float walk(float measured, float hops) {
        return measured * (SCATTERED_READ + vectorLines) + hops * (2 * SCATTERED_READ + blockLines);
    }

    float scan(float nodes) {
        return nodes * (SCORE + vectorLines);
    }

    /** Scoring listed rows, which lie apart. */
    float gather(float rows) {
        return rows * (SCATTERED_READ / 2 + vectorLines);
    }

    float tests(float rows) {
        return rows * FILTER_TEST;
    }
}
