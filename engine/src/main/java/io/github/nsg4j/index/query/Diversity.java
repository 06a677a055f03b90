package io.github.nsg4j.index.query;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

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
        List<Hit> left = candidates.nearest(among, null);
        left.sort(BY_ROW);
        float[] apart = new float[left.size()];
        Arrays.fill(apart, Float.POSITIVE_INFINITY);
        List<Hit> picks = new ArrayList<>();
        while (picks.size() < k && !left.isEmpty()) {
            if (!picks.isEmpty() && !candidates.outOfTime()) {
                for (Hit other : candidates.measureFrom(picks.getLast(), left)) {
                    // Another shard may have a row of the same id.
                    int at = Collections.binarySearch(left, other, BY_ROW);
                    if (at >= 0) {
                        apart[at] = Math.min(apart[at], other.distance());
                    }
                }
            }
            int best =
                    picks.isEmpty() || candidates.outOfTime() ? left.indexOf(Collections.min(left)) : best(left, apart);
            picks.add(left.remove(best));
            System.arraycopy(apart, best + 1, apart, best, left.size() - best);
        }
        return picks;
    }

    private int best(List<Hit> left, float[] apart) {
        int best = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < left.size(); i++) {
            double cost = (1 - weight) * left.get(i).distance() - weight * apart[i];
            if (cost < least || (cost == least && left.get(i).compareTo(left.get(best)) < 0)) {
                least = cost;
                best = i;
            }
        }
        return best;
    }
}
