package io.github.nsg4j.build;

import io.github.nsg4j.build.input.GivenGraph;
import io.github.nsg4j.build.input.Recipe;
import io.github.nsg4j.build.input.Rows;
import io.github.nsg4j.build.knn.KnnGraph;
import io.github.nsg4j.build.merge.CarriedEdges;
import io.github.nsg4j.build.merge.SourceGraph;
import io.github.nsg4j.build.parallel.BackgroundTask;
import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.build.parallel.Workspace;
import io.github.nsg4j.build.prune.EdgeEncoder;
import io.github.nsg4j.build.prune.EdgeSelection;
import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.graph.Precision;
import io.github.nsg4j.graph.Space;
import io.github.nsg4j.graph.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Builds the NSG of Fu, Xiang, Wang and Cai (2019), and the same graph over ever fewer hubs to enter it by. */
final class NsgBuilder {
    private static final int LEAST_HUBS = 8;

    private final Vectors vectors;
    private final Recipe recipe;
    private final Workspace workspace;
    private final Workers workers;
    private final int storedCodeWords;

    /** The levels built so far, largest first. */
    private final List<Edges> levels = new ArrayList<>();

    NsgBuilder(Vectors vectors, Recipe recipe, Workspace workspace, Workers workers) {
        this.vectors = vectors;
        this.recipe = recipe;
        this.workspace = workspace;
        this.workers = workers;
        Space space = vectors.space();
        storedCodeWords = recipe.surelyCodesEdges(vectors.rowMap().nodes(), space.dimension()) ? space.codeWords() : 0;
    }

    /** Returns the levels: the given NSG or a new one, then its hubs. The edges of any sources stand in for step 1. */
    List<Edges> build(Rows points, @Nullable GivenGraph nsg, @Nullable GivenGraph knn, List<SourceGraph> sources) {
        if (nsg != null) {
            buildHubsOf(points);
            levels.addFirst(adopt(nsg, points));
            return levels;
        }
        try (BackgroundTask<Edges> blocks = new BackgroundTask<>(workers, () -> blocksFor(points))) {
            buildHubsOf(points);
            levels.addFirst(fourSteps(points, knn, sources, blocks.result(), workers));
            return levels;
        }
    }

    /** Steps 1 and 2, and step 3 without its back edges, for the wanted nodes alone. The draft is zeroed. */
    void chooseForwardEdges(Rows points, Edges draft, IntPredicate wanted, Edges forward) {
        buildHubsOf(points);
        knnGraph(points, null, draft, workspace, workers);
        Nsg searchable = searchable(draft.navigatedFrom(NavigatingNode.find(points, workers)), points, workers);
        new EdgeSelection(points, recipe, workers).searchAndPrune(searchable, wanted, forward);
    }

    private Edges blocksFor(Rows points) {
        // The searches of the levels below go through the hubs by their codes.
        int words = points.span() > 1 ? vectors.space().codeWords() : storedCodeWords;
        return Edges.allocate(workspace, points.count(), recipe.degree(), words, points.span());
    }

    private Edges fourSteps(Rows points, @Nullable GivenGraph knn, List<SourceGraph> sources, Edges nsg, Workers team) {
        try (Workspace temporary = workspace.temporary()) {
            Edges draft = roomForDraft(points, knn, nsg, temporary);
            IntPredicate settled = _ -> false;
            if (sources.isEmpty()) {
                knnGraph(points, knn, draft, temporary, team.named("kNN graph"));
            } else {
                settled =
                        CarriedEdges.copy(sources, vectors.rowMap(), draft, recipe.degree(), temporary, team.silent());
            }
            int navigating = NavigatingNode.find(points, team.silent());
            Nsg searchable = searchable(draft.navigatedFrom(navigating), points, team.silent());
            new EdgeSelection(points, recipe, team.named("search and prune"))
                    .select(searchable, settled, nsg, workspace);
            Edges navigable = nsg.navigatedFrom(navigating);
            Repair.connect(
                    navigable,
                    recipe.degree(),
                    true,
                    Repair.bySearch(vectors, navigable),
                    new EdgeEncoder(points, nsg, false));
            return navigable;
        }
    }

    /** The draft borrows the NSG's own blocks when they are the right size. */
    private Edges roomForDraft(Rows points, @Nullable GivenGraph given, Edges nsg, Workspace temporary) {
        int words = vectors.space().codeWords();
        int degree = given != null ? given.maxDegree() : recipe.draftDegree();
        boolean fits = words == nsg.codeWords() && Edges.slotsFor(degree, words) == nsg.slots();
        return fits ? nsg : Edges.allocate(temporary, points.count(), degree, words, points.span());
    }

    private void knnGraph(Rows points, @Nullable GivenGraph given, Edges draft, Workspace temporary, Workers team) {
        int words = draft.codeWords();
        if (given != null) {
            given.copyInto(draft, vectors.rowMap());
        } else {
            KnnGraph.build(words == 0 ? points : points.leading(Integer.SIZE * words), recipe, draft, temporary, team);
        }
    }

    private Nsg searchable(Edges draft, Rows points, Workers team) {
        EdgeEncoder.encode(points, draft, false, team);
        List<Edges> withDraft = new ArrayList<>(levels);
        withDraft.addFirst(draft);
        return new Nsg(vectors, withDraft, draft.codeWords() > 0 ? Precision.CODES : Precision.EXACT);
    }

    /** Keeps every edge, and leaves each node a free slot in case some cannot be reached. */
    private Edges adopt(GivenGraph given, Rows points) {
        int cap = given.maxDegree() + 1;
        Edges nsg = Edges.allocate(workspace, vectors.rowMap().nodes(), cap, storedCodeWords, 1)
                .navigatedFrom(given.navigatingNode(vectors.rowMap()));
        given.copyInto(nsg, vectors.rowMap());
        Repair.connect(nsg, cap, false, Repair.bySearch(vectors, nsg), _ -> {});
        EdgeEncoder.encode(points, nsg, false, workers.named("codes"));
        return nsg;
    }

    private void buildHubsOf(Rows points) {
        if (recipe.hubs() && points.count() > LEAST_HUBS * Recipe.HUB_SPAN) {
            Rows hubs = points.every(Recipe.HUB_SPAN);
            buildHubsOf(hubs);
            levels.addFirst(fourSteps(hubs, null, List.of(), blocksFor(hubs), workers.silent()));
        }
    }
}
