package io.github.nsg4j.build;

import static io.github.nsg4j.kernels.Kernels.DISTANCES;

import io.github.nsg4j.search.Prefetcher;
import io.github.nsg4j.search.Scored;
import io.github.nsg4j.search.Trail;
import io.github.nsg4j.segment.Edges;
import java.util.Arrays;

/** Gathers one node's candidate neighbours at a time, and prunes them by the MRNG rule. For one thread. */
final class Candidates {
    private final Rows points;
    private final Recipe recipe;
    private final MrngRule rule;
    private final Trail listed = new Trail();
    private final Prefetcher prefetcher = new Prefetcher();
    private final float[] point;
    private int[] neighbours = new int[0];
    private int node;

    Candidates(Rows points, Recipe recipe) {
        this.points = points;
        this.recipe = recipe;
        rule = new MrngRule(points, recipe.degree());
        point = new float[points.width()];
    }

    void begin(int owner) {
        node = owner;
        listed.reset(points.count(), owner);
        points.read(owner, point, 0);
    }

    /** Adds a candidate, unless it is the node itself or is listed already. */
    void add(int candidate) {
        listed.meet(candidate);
    }

    void addNeighboursIn(Edges edges) {
        for (int slot = 0, degree = edges.read(node, roomFor(edges)); slot < degree; slot++) {
            add(neighbours[slot]);
        }
    }

    /** Sets the node's neighbours to what the rule keeps of the nearest candidates. */
    void pruneInto(Edges edges) {
        long[] scored = listed.scored();
        int count = listed.size();
        points.fetch(scored, count, prefetcher);
        for (int i = 0; i < count; i++) {
            int candidate = Scored.index(scored[i]);
            scored[i] = Scored.of(
                    DISTANCES.squared(point, point.length, points.memory(), points.at(candidate), 1), candidate);
        }
        Arrays.sort(scored, 0, count);
        int degree = rule.select(scored, Math.min(count, recipe.candidates()), recipe.relaxed(), roomFor(edges));
        edges.write(node, neighbours, degree);
    }

    private int[] roomFor(Edges edges) {
        if (neighbours.length < edges.slots()) {
            neighbours = new int[edges.slots()];
        }
        return neighbours;
    }
}
