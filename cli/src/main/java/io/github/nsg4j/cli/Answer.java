package io.github.nsg4j.cli;

import java.util.List;

/** One query's neighbours, nearest first, and what finding them cost. */
record Answer(RowName query, List<Neighbour> neighbours, int hops, long distanceComputations) {
    record Neighbour(RowName name, float distance) {}
}
