package io.github.nsg4j.bench.jmh;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/**
 * Adds the secondary result {@code recall}. JMH's own counters cannot carry it: they are summed over threads and
 * iterations, and missing in sample mode.
 */
public final class RecallProfiler implements InternalProfiler {
    private static final Map<String, Double> RECALLS = new ConcurrentHashMap<>();

    /** Records the recall that a trial's set-up measured over all its queries. */
    static void report(BenchmarkParams trial, double recall) {
        RECALLS.put(trial.id(), recall);
    }

    @Override
    public String getDescription() {
        return "The share of the true nearest rows that the searches find";
    }

    @Override
    public void beforeIteration(BenchmarkParams trial, IterationParams iteration) {}

    @Override
    public List<ScalarResult> afterIteration(BenchmarkParams trial, IterationParams iteration, IterationResult result) {
        Double recall = RECALLS.get(trial.id());
        return recall == null ? List.of() : List.of(new ScalarResult("recall", recall, "share", AggregationPolicy.AVG));
    }
}
