package io.github.nsg4j.bench.sweep;

import io.github.nsg4j.bench.engines.Effort;
import io.github.nsg4j.bench.engines.Experiment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times engines on one workload. They take turns, so that a slow spell of the machine falls on all of them. */
final class Race {
    static final List<Double> TARGETS = List.of(0.95, 0.99);

    /** The share of the time that goes to each engine's warm-up. */
    private static final double WARM_UP = 0.15;

    private Race() {}

    /** Returns each effort's median pass, from rounds that go on for about {@code seconds}: at least one. */
    static List<Point> run(Map<Experiment, Worker> entrants, int rows, double seconds) throws IOException {
        long nanos = (long) (seconds * 1e9);
        Map<Experiment, List<Experiment>> ladders = new LinkedHashMap<>();
        Map<Experiment, List<Point>> passes = new LinkedHashMap<>();
        for (Map.Entry<Experiment, Worker> entrant : entrants.entrySet()) {
            ladders.put(entrant.getKey(), climb(entrant.getKey(), entrant.getValue(), rows, (long) (WARM_UP * nanos)));
        }
        long start = System.nanoTime();
        do {
            for (Map.Entry<Experiment, Worker> entrant : entrants.entrySet()) {
                for (Experiment step : ladders.getOrDefault(entrant.getKey(), List.of())) {
                    passes.computeIfAbsent(step, _ -> new ArrayList<>())
                            .add(entrant.getValue().pass(step, 0));
                }
            }
        } while (System.nanoTime() - start < nanos);
        return passes.values().stream().map(Race::median).toList();
    }

    /** Raises the effort until the last target is reached and, for nsg4j, its default effort has been tried. */
    private static List<Experiment> climb(Experiment entrant, Worker worker, int rows, long warmUpNanos)
            throws IOException {
        List<Experiment> steps = new ArrayList<>();
        for (Effort effort : entrant.engine().ladder(entrant.k(), rows)) {
            Experiment step = entrant.with("beam", effort.beam()).with("recall", effort.recall());
            Point point = worker.pass(step, steps.isEmpty() ? warmUpNanos : 0);
            steps.add(step);
            if (point.recall() >= TARGETS.getLast() && effort.recall() >= Effort.DEFAULT_RECALL) {
                break;
            }
        }
        return steps;
    }

    private static Point median(List<Point> passes) {
        passes.sort(Comparator.comparingDouble(Point::queriesPerSecond));
        return passes.get(passes.size() / 2);
    }
}
