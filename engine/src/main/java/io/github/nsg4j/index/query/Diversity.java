package io.github.nsg4j.index.query;

import io.github.nsg4j.index.select.Seen;
import io.github.nsg4j.index.select.Selection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Maximal marginal relevance. After the nearest row, each pick is the candidate with the least
 * {@code (1 - weight) * distance from the query - weight * distance from the nearest pick}.
 *
 * @param among how many of the nearest rows are candidates
 */
public record Diversity(double weight, int among) implements Arrangement {
    @Override
    public List<Hit> choose(Candidates candidates, int k) {
        List<Hit> left = candidates.nearest(among, null);
        Selection all = Selection.ofIds(
                left.stream().mapToLong(Hit::id).sorted().distinct().toArray());
        Map<Seen.Row, Float> apart = new HashMap<>();
        List<Hit> picks = new ArrayList<>();
        while (picks.size() < k && !left.isEmpty()) {
            if (!picks.isEmpty() && !candidates.outOfTime()) {
                for (Hit other : candidates.measureFrom(picks.getLast(), all)) {
                    apart.merge(new Seen.Row(other.shard(), other.id()), other.distance(), Math::min);
                }
            }
            picks.add(left.remove(picks.isEmpty() || candidates.outOfTime() ? 0 : best(left, apart)));
        }
        return picks;
    }

    private int best(List<Hit> left, Map<Seen.Row, Float> apart) {
        int best = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < left.size(); i++) {
            Hit hit = left.get(i);
            float fromPicks = Objects.requireNonNull(apart.get(new Seen.Row(hit.shard(), hit.id())));
            double cost = (1 - weight) * hit.distance() - weight * fromPicks;
            if (cost < least) {
                least = cost;
                best = i;
            }
        }
        return best;
    }
}
