package io.github.nsg4j.build;

import static io.github.nsg4j.kernels.Kernels.DISTANCES;

import io.github.nsg4j.search.Scored;
import io.github.nsg4j.segment.Edges;
import java.util.Arrays;

/** Gathers one node's candidate neighbours at a time, and prunes them by the MRNG rule. For one thread. */
final class Candidates {
    private final Rows points;
    private final Recipe recipe;
    private final MrngRule rule;
    private final float[] point;
    private final long[] listed;
    private int[] neighbours = new int[0];
    private long[] scored = new long[256];
    private int count;
    private int node;

    Candidates(Rows points, Recipe recipe) {
        this.points = points;
        this.recipe = recipe;
        rule = new MrngRule(points, recipe.degree());
        point = new float[points.width()];
        listed = new long[(points.count() >> 6) + 1];
    }

    void begin(int owner) {
        for (int i = 0; i < count; i++) {
            listed[Scored.index(scored[i]) >> 6] = 0;
        }
        listed[node >> 6] = 0;
        node = owner;
        listed[node >> 6] = 1L << node;
        count = 0;
        points.read(node, point, 0);
    }

    /** Adds a candidate, unless it is the node itself or is listed already. */
    void add(int candidate) {
        if (count == scored.length) {
            scored = Arrays.copyOf(scored, 2 * count);
        }
        long word = listed[candidate >> 6];
        listed[candidate >> 6] = word | 1L << candidate;
        scored[count] = candidate;
        count += (int) (~word >>> candidate) & 1;
    }

    void addNeighboursIn(Edges edges) {
        for (int slot = 0, degree = edges.read(node, roomFor(edges)); slot < degree; slot++) {
            add(neighbours[slot]);
        }
    }

    /** Sets the node's neighbours to what the rule keeps of the nearest candidates. */
    void pruneInto(Edges edges, boolean relaxed) {
        for (int i = 0; i < count; i++) {
            int candidate = Scored.index(scored[i]);
            scored[i] = Scored.of(
                    DISTANCES.squared(point, point.length, points.memory(), points.at(candidate), 1), candidate);
        }
        Arrays.sort(scored, 0, count);
        int degree = rule.select(scored, Math.min(count, recipe.candidates()), relaxed, roomFor(edges));
        edges.write(node, neighbours, degree);
    }

    private int[] roomFor(Edges edges) {
        if (neighbours.length < edges.slots()) {
            neighbours = new int[edges.slots()];
        }
        return neighbours;
    }
}
