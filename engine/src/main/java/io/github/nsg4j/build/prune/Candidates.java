package io.github.nsg4j.build.prune;

import io.github.nsg4j.build.input.Recipe;
import io.github.nsg4j.build.input.Rows;
import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.search.queue.Prefetcher;
import io.github.nsg4j.search.queue.Scored;
import io.github.nsg4j.search.queue.VisitedNodes;
import java.util.Arrays;

/** Gathers one node's candidate neighbours at a time, and prunes them by the MRNG rule. For one thread. */
public final class Candidates {
    private static final float GAP = 32;
    private static final int MORE_IF_CLUSTERED = 8;

    private final Rows points;
    private final Recipe recipe;
    private final MrngRule rule;
    private final VisitedNodes listed = new VisitedNodes();
    private final Prefetcher prefetcher = new Prefetcher();
    private final float[] point;
    private int[] neighbours = new int[0];
    private int node;
    private int scoredCount;

    public Candidates(Rows points, Recipe recipe) {
        this.points = points;
        this.recipe = recipe;
        rule = new MrngRule(points, recipe.degree(), recipe.relaxed());
        point = new float[points.width()];
    }

    public void begin(int owner) {
        node = owner;
        scoredCount = 0;
        listed.reset(points.count());
        points.read(owner, point, 0);
    }

    /** Adds a candidate, unless it is the node itself or is listed already. */
    public void add(int candidate) {
        if (candidate != node) {
            listed.add(candidate);
        }
    }

    void addNeighboursIn(Edges edges) {
        for (int slot = 0, degree = edges.read(node, roomFor(edges)); slot < degree; slot++) {
            add(neighbours[slot]);
        }
    }

    /** Whether this node is so much farther than the nearest candidate that the owner may lie in a tight cluster. */
    boolean isFar(int other) {
        scoreAll();
        return isFar(squaredTo(other));
    }

    private boolean isFar(float squared) {
        return listed.size() == 0 || squared > GAP * Scored.distance(listed.scored()[0]);
    }

    /** Sets the node's neighbours to what the rule keeps of the nearest candidates. */
    public void pruneInto(Edges edges) {
        scoreAll();
        long[] scored = listed.scored();
        int count = listed.size();
        // Among tight clusters, the nearest few candidates all lie in two or three of them.
        boolean clustered = recipe.relaxed() && count > 0 && isFar(Scored.distance(scored[count - 1]));
        int considered = Math.min(count, recipe.candidates() * (clustered ? MORE_IF_CLUSTERED : 1));
        int degree = rule.select(node, scored, considered, roomFor(edges));
        edges.write(node, neighbours, degree);
    }

    private void scoreAll() {
        long[] scored = listed.scored();
        int count = listed.size();
        if (scoredCount < count) {
            points.fetch(scored, scoredCount, count, prefetcher);
            for (int i = scoredCount; i < count; i++) {
                scored[i] = Scored.of(squaredTo(Scored.index(scored[i])), Scored.index(scored[i]));
            }
            Arrays.sort(scored, 0, count);
            scoredCount = count;
        }
    }

    private float squaredTo(int other) {
        return points.squaredTo(point, other);
    }

    private int[] roomFor(Edges edges) {
        if (neighbours.length < edges.slots()) {
            neighbours = new int[edges.slots()];
        }
        return neighbours;
    }
}
