package io.github.nsg4j.index.query;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Maximal marginal relevance. After the nearest row, each pick is the candidate with the least
 * {@code (1 - weight) * distance from the query - weight * distance from the nearest pick}.
 *
 * @param among how many of the nearest rows are candidates
 */
public record Diversity(double weight, int among) implements Arrangement {
    private static final Comparator<Hit> BY_ROW =
            Comparator.comparingLong(Hit::id).thenComparingInt(Hit::shard);

    @Override
    public List<Hit> choose(Candidates candidates, int k) {
        // Each candidate that is left, with its distance from the nearest pick.
        SortedMap<Hit, Float> left = new TreeMap<>(BY_ROW);
        candidates.nearest(among, null).forEach(hit -> left.put(hit, Float.POSITIVE_INFINITY));
        List<Hit> picks = new ArrayList<>();
        while (picks.size() < k && !left.isEmpty()) {
            if (!picks.isEmpty() && !candidates.outOfTime()) {
                for (Hit other : candidates.measureFrom(picks.getLast(), left.keySet())) {
                    left.computeIfPresent(other, (_, apart) -> Math.min(apart, other.distance()));
                }
            }
            picks.add(picks.isEmpty() || candidates.outOfTime() ? Collections.min(left.keySet()) : best(left));
            left.remove(picks.getLast());
        }
        return picks;
    }

    private Hit best(Map<Hit, Float> left) {
        return Collections.min(
                        left.entrySet(),
                        Comparator.comparingDouble(this::cost).thenComparing(Map.Entry.comparingByKey()))
                .getKey();
    }

    private double cost(Map.Entry<Hit, Float> candidate) {
        return (1 - weight) * candidate.getKey().distance() - weight * candidate.getValue();
    }
}
