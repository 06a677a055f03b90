package io.github.nsg4j.build.prune;

import io.github.nsg4j.build.input.Recipe;
import io.github.nsg4j.build.input.Rows;
import io.github.nsg4j.build.parallel.Groups;
import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.build.parallel.Workspace;
import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.Ints;
import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.search.Effort;
import io.github.nsg4j.search.Walk;
import io.github.nsg4j.search.queue.Scored;
import io.github.nsg4j.search.queue.VisitedNodes;
import java.util.function.IntPredicate;

/**
 * Step 3: search for each node, prune what the search met, then offer each edge back the other way. Each pass reads a
 * frozen graph and writes only the node's own list.
 */
public record EdgeSelection(Rows points, Recipe recipe, Workers workers) {
    private static final int CHUNK = 256;
    private static final int MOST_READERS = 16;

    /**
     * Reads the draft's first level, and writes the result with its codes, which may be the same memory.
     *
     * @param settled the nodes whose edges in the draft stand for the outcome of their search
     */
    public void select(Nsg draft, IntPredicate settled, Edges result, Workspace workspace) {
        try (Workspace temporary = workspace.temporary()) {
            Edges forward = Edges.allocate(temporary, points.count(), recipe.degree(), 0, points.span());
            copy(draft.edges(), settled, forward);
            searchAndPrune(draft, settled.negate(), forward);
            Groups backward = reverse(forward, temporary, workers);
            addBackEdges(forward, backward, result);
        }
    }

    private void copy(Edges draft, IntPredicate wanted, Edges forward) {
        workers.silent().forEach(points.count(), CHUNK, () -> {
            int[] list = new int[Math.max(draft.slots(), forward.slots())];
            return node -> {
                if (wanted.test(node)) {
                    forward.write(node, list, draft.read(node, list));
                }
            };
        });
    }

    public void searchAndPrune(Nsg draft, IntPredicate wanted, Edges forward) {
        workers.forEach(points.count(), CHUNK, () -> {
            Walk walk = new Walk();
            Effort effort = recipe.effort();
            Candidates candidates = new Candidates(points, recipe);
            float[] vector = new float[draft.vectors().space().dimension()];
            return node -> {
                if (!wanted.test(node)) {
                    return;
                }
                draft.vectors().read(draft.vectors().rowMap().firstRow(node * points.span()), vector);
                VisitedNodes trail = walk.explore(draft, vector, effort);
                candidates.begin(node);
                for (int i = 0; i < trail.size(); i++) {
                    candidates.add(Scored.index(trail.scored()[i]) / points.span());
                }
                candidates.addNeighboursIn(draft.edges());
                if (recipe.hubs()) {
                    addFarCandidates(draft, walk.entry() / points.span(), candidates);
                }
                candidates.pruneInto(forward);
            };
        });
    }

    /**
     * A tight cluster with no hub of its own must link to the hubs around it, so that they link back. The top level has
     * no hubs, and is small enough for every node to be a candidate.
     */
    private void addFarCandidates(Nsg draft, int entry, Candidates candidates) {
        if (draft.levels().size() == 1) {
            for (int node = 0; node < points.count(); node++) {
                candidates.add(node);
            }
            return;
        }
        Edges hubs = draft.levels().get(1);
        int hub = entry / Recipe.HUB_SPAN;
        int last = hubs.slots() - 1;
        while (last > 0 && hubs.neighbour(hub, last) == Edges.NONE) {
            last--;
        }
        if (candidates.isFar(entry) || candidates.isFar(hubs.neighbour(hub, last) * Recipe.HUB_SPAN)) {
            for (int slot = 0; slot <= last; slot++) {
                candidates.add(hubs.neighbour(hub, slot) * Recipe.HUB_SPAN);
            }
        }
    }

    /** For each node, those that link to it. */
    public static Groups reverse(Edges forward, Workspace workspace, Workers workers) {
        Groups backward = new Groups(forward.nodes(), (long) forward.nodes() * forward.slots(), workspace);
        forEachEdge(forward, workers, (_, to) -> backward.count(to));
        backward.seal();
        forEachEdge(forward, workers, (from, to) -> backward.add(to, from));
        return backward;
    }

    private interface EdgeVisitor {
        void visit(int from, int to);
    }

    /** Each thread reads every edge and takes those into its own nodes, which is far quicker than atomic counters. */
    private static void forEachEdge(Edges edges, Workers workers, EdgeVisitor visitor) {
        int shares = Math.min(workers.threads(), MOST_READERS);
        workers.silent().forEach(shares, 1, () -> share -> {
            int first = (int) ((long) share * edges.nodes() / shares);
            int end = (int) ((share + 1L) * edges.nodes() / shares);
            int[] neighbours = new int[edges.slots()];
            for (int node = 0; node < edges.nodes(); node++) {
                visitEdges(edges, node, first, end, neighbours, visitor);
            }
        });
    }

    private static void visitEdges(Edges edges, int node, int first, int end, int[] neighbours, EdgeVisitor visitor) {
        for (int slot = 0, degree = edges.read(node, neighbours); slot < degree; slot++) {
            if (neighbours[slot] >= first && neighbours[slot] < end) {
                visitor.visit(node, neighbours[slot]);
            }
        }
    }

    private void addBackEdges(Edges forward, Groups backward, Edges result) {
        Ints sources = backward.values();
        workers.named("back edges").forEach(points.count(), CHUNK, () -> {
            Candidates candidates = new Candidates(points, recipe);
            EdgeEncoder encoder = new EdgeEncoder(points, result, false);
            return node -> {
                candidates.begin(node);
                candidates.addNeighboursIn(forward);
                for (long i = backward.start(node), end = backward.start(node + 1); i < end; i++) {
                    candidates.add(sources.get(i));
                }
                candidates.pruneInto(result);
                // The neighbours are in the cache only now.
                encoder.accept(node);
            };
        });
    }
}
