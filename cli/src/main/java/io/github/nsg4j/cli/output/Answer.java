package io.github.nsg4j.cli.output;

import java.util.List;
import java.util.Map;

/** One query's neighbours, nearest first, and what finding them cost. */
public record Answer(RowName query, List<Neighbour> neighbours, int hops, long distanceComputations) {
    public record Neighbour(RowName name, float distance, Map<String, Object> attributes) {}
}
