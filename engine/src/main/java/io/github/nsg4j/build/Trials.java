package io.github.nsg4j.build;

import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.search.Effort;
import io.github.nsg4j.search.Searcher;
import java.util.Arrays;
import java.util.function.Supplier;

/** Some sampled searches, run again and again at rising effort. */
final class Trials {
    /** A search that read this many vectors and missed nothing is not run again. */
    private static final int COSTLY = 1000;

    private final Nsg nsg;
    private final Workers workers;
    private final Supplier<Trial> trials;
    private final int[] misses;
    private final boolean[] settled;
    private final double[] costs;

    /** For one thread. */
    interface Trial {
        /** Runs one sample's search, and returns how many of its true neighbours that missed. */
        int misses(Searcher searcher, int sample, Effort effort);
    }

    Trials(Nsg nsg, int samples, Workers workers, Supplier<Trial> trials) {
        this.nsg = nsg;
        this.workers = workers;
        this.trials = trials;
        misses = new int[samples];
        settled = new boolean[samples];
        costs = new double[samples];
    }

    /** The misses of all samples together. */
    int missesAt(Effort effort) {
        workers.forEach(misses.length, 8, () -> {
            Searcher searcher = new Searcher();
            Trial trial = trials.get();
            return sample -> {
                if (!settled[sample]) {
                    misses[sample] = trial.misses(searcher, sample, effort);
                    settled[sample] = misses[sample] == 0 && searcher.distanceComputations() > COSTLY;
                    costs[sample] = searcher.costInScans(nsg);
                }
            };
        });
        return Arrays.stream(misses).sum();
    }

    /** Whether the searches have come to cost as much as scans. */
    boolean costAsMuchAsScans() {
        return Arrays.stream(costs).sum() >= costs.length;
    }
}
