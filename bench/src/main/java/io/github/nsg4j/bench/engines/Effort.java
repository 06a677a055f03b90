package io.github.nsg4j.bench.engines;

import java.util.List;
import java.util.stream.IntStream;

/** How hard a search tries: with a beam or, when that is 0, by aiming at a recall. */
public record Effort(int beam, double recall) {
    /** The recall that nsg4j aims at when not told. */
    public static final double DEFAULT_RECALL = 0.95;

    private static final int LADDER_STEPS = 21;

    /** Checks both values. */
    public Effort {
        if (beam < 0) {
            throw new IllegalArgumentException("the beam must be from k up, or 0 to aim at a recall, not " + beam);
        }
        if (!(recall > 0 && recall <= 1)) {
            throw new IllegalArgumentException("recall must be above 0 and at most 1, not " + recall);
        }
    }

    /** Beams from k up, doubling every two steps, to a thousand times k or all the rows. */
    static List<Effort> beams(int k, int rows) {
        return IntStream.range(0, LADDER_STEPS)
                .map(step -> (int) Math.min(rows, Math.round(k * Math.pow(2, step / 2.0))))
                .distinct()
                .mapToObj(beam -> new Effort(beam, DEFAULT_RECALL))
                .toList();
    }

    @Override
    public String toString() {
        return beam > 0 ? "beam " + beam : "recall " + recall;
    }
}
