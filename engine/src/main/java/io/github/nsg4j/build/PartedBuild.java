package io.github.nsg4j.build;

import io.github.nsg4j.Metric;
import io.github.nsg4j.build.input.Duplicates;
import io.github.nsg4j.build.input.Geometry;
import io.github.nsg4j.build.input.Recipe;
import io.github.nsg4j.build.input.Rows;
import io.github.nsg4j.build.layout.LayoutChoice;
import io.github.nsg4j.build.layout.VectorForms;
import io.github.nsg4j.build.parallel.Groups;
import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.build.parallel.Workspace;
import io.github.nsg4j.build.parts.Cells;
import io.github.nsg4j.build.parts.Subset;
import io.github.nsg4j.build.parts.Windows;
import io.github.nsg4j.build.prune.EdgeEncoder;
import io.github.nsg4j.build.prune.EdgeSelection;
import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.Ints;
import io.github.nsg4j.graph.NodeCodes;
import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.graph.RowMap;
import io.github.nsg4j.graph.Space;
import io.github.nsg4j.graph.StoredRows;
import io.github.nsg4j.graph.Vectors;
import io.github.nsg4j.store.Machine;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds one graph over more rows than fit in memory. Each cell's nodes choose their edges among the cell and the rows
 * around it. The back edges then join the cells, and the hubs are built over all of them.
 *
 * <p>The input is only ever read in order. All else that grows with the rows lies in mapped files, which leave the
 * resident set after each step.
 */
final class PartedBuild {
    /** A part has this many nodes for each of its own, and a cell is smaller still, as cells differ in size. */
    private static final float MEMBERS_A_NODE = 2.5f;

    private static final int CELLS_A_PART = 4;
    private static final int LEAST_MEMBERS = 2048;

    private final Rows rows;
    private final Metric metric;
    private final Space space;
    private final Recipe recipe;
    private final Workspace workspace;
    private final Workers readers;
    private final Workers workers;
    private final long room;
    private final int capacity;
    private final Subset subset;

    /**
     * @param readers workers that unload the input as they go
     * @param room the bytes left beside the tables that have an entry for each row
     * @param capacity the nodes that can be built in that room
     */
    PartedBuild(
            Rows rows,
            Metric metric,
            Space space,
            Recipe recipe,
            Workspace workspace,
            Workers readers,
            long room,
            int capacity) {
        this.rows = rows;
        this.metric = metric;
        this.space = space;
        this.recipe = recipe;
        this.workspace = workspace;
        this.readers = readers;
        this.room = room;
        this.capacity = capacity;
        workers = Workers.silent(readers.threads());
        subset = new Subset(rows, workspace, readers.silent());
    }

    Nsg build() {
        RowMap rowMap;
        Edges lists;
        try (Workspace temporary = workspace.temporary()) {
            Ints firstRows = Duplicates.firstRows(rows, temporary, readers.silent());
            Edges forward;
            try (Workspace parts = workspace.resident()) {
                MemorySegment points = parts.allocate(pointBytes(capacity));
                int wanted = (int) Math.ceilDiv((long) CELLS_A_PART * rows.count(), capacity);
                Cells cells = new Cells(rows.count(), wanted, space, subset, points, capacity, temporary, workers);
                rowMap = cells.number(firstRows, recipe.seed(), workspace, readers.named("order"));
                forward = Edges.allocate(temporary, rowMap.nodes(), recipe.degree(), 0, 1);
                new Parts(rowMap, points, parts, forward).buildAll(cells, temporary);
            }
            lists = addBackEdges(forward, rowMap, temporary);
        }
        List<Edges> levels = new ArrayList<>(hubs(rowMap));
        levels.addFirst(lists.navigatedFrom(levels.getFirst().navigating() * Recipe.HUB_SPAN));
        workspace.unload();
        Repair.connect(levels.getFirst(), recipe.degree(), true, Repair::byNumber, _ -> {});
        workspace.unload();
        // Forms are written to their files in no order, and the system would write a larger stretch out many times
        // over.
        long stretch = Math.min(room, Machine.dirtyBytes());
        VectorForms forms = new VectorForms(rows, rowMap, workspace, readers.silent(), stretch, this::unload);
        return new LayoutChoice(forms, space, metric, recipe)
                .layOut(
                        levels,
                        () -> forms.bytes(space),
                        level -> level.span() > 1 ? level : encode(level, forms.rowMap()));
    }

    private void unload() {
        readers.afterChunk().run();
        workspace.unload();
    }

    private long pointBytes(long count) {
        return Float.BYTES * count * space.width();
    }

    private Vectors vectorsOf(Rows loaded, SegmentAllocator forBytes) {
        RowMap same = RowMap.identity(loaded.count());
        MemorySegment bytes = new VectorForms(loaded, same, forBytes, workers).bytes(space);
        return new Vectors(space, same, StoredRows.floats(loaded.memory()), bytes, NodeCodes.NONE);
    }

    /** The memory that every part is built in. Fresh memory is slow to get. */
    private final class Parts {
        private final RowMap rowMap;
        private final MemorySegment points;
        private final MemorySegment floats;
        private final MemorySegment bytes;
        private final Edges drafts;
        private final Edges chosen;
        private final Edges forward;

        Parts(RowMap rowMap, MemorySegment points, Workspace memory, Edges forward) {
            this.rowMap = rowMap;
            this.points = points;
            this.forward = forward;
            floats = memory.allocate((long) Float.BYTES * capacity * rows.width());
            bytes = memory.allocate((long) capacity * space.grid().width());
            drafts = Edges.allocate(memory, capacity, recipe.draftDegree(), space.codeWords(), 1);
            chosen = Edges.allocate(memory, capacity, recipe.degree(), 0, 1);
        }

        void buildAll(Cells cells, Workspace unloaded) {
            for (int cell = 0; cell < cells.count(); cell++) {
                long size = (long) cells.start(cell + 1) - cells.start(cell);
                long pieces = Math.ceilDiv(size, capacity / 2);
                for (int piece = 0; piece < pieces; piece++) {
                    int from = cells.start(cell) + (int) (size * piece / pieces);
                    int to = cells.start(cell) + (int) (size * (piece + 1) / pieces);
                    readers.progress().progress("search and prune", from, rowMap.nodes());
                    int members = (int) Math.clamp(MEMBERS_A_NODE * (to - from), LEAST_MEMBERS, capacity);
                    cells.surround(cell, from, to, members, rowMap);
                    build(from, to);
                    unloaded.unload();
                }
            }
            readers.progress().progress("search and prune", rowMap.nodes(), rowMap.nodes());
        }

        private void build(int from, int to) {
            // So that the hubs of the part are hubs of the whole, to which tight clusters must link.
            subset.sortKeepingMultiples(Recipe.HUB_SPAN);
            Rows loaded = subset.loadRows(rowMap::nodeIfFirst, floats);
            Vectors vectors = vectorsOf(loaded, SegmentAllocator.prefixAllocator(bytes));
            Edges draft = drafts.slice(0, loaded.count());
            draft.memory().fill((byte) 0);
            try (Workspace temporary = workspace.resident()) {
                new NsgBuilder(vectors, recipe, temporary, workers)
                        .chooseForwardEdges(
                                Geometry.points(loaded, space, vectors.rowMap(), points, workers),
                                draft,
                                local -> subset.member(local) >= from && subset.member(local) < to,
                                chosen);
            }
            int[] list = new int[chosen.slots()];
            for (int node = from; node < to; node++) {
                int degree = chosen.read(subset.local(node), list);
                for (int slot = 0; slot < degree; slot++) {
                    list[slot] = subset.member(list[slot]);
                }
                forward.write(node, list, degree);
            }
        }
    }

    private Edges addBackEdges(Edges forward, RowMap rowMap, Workspace temporary) {
        Groups backward = EdgeSelection.reverse(forward, temporary, workers);
        temporary.unload();
        Edges lists = Edges.allocate(workspace, forward.nodes(), recipe.degree(), 0, 1);
        try (Workspace window = workspace.resident()) {
            windows(rowMap, window, temporary).addBackEdges(forward, backward, recipe, lists);
        }
        return lists;
    }

    private Edges encode(Edges lists, RowMap rowMap) {
        Edges blocks = Edges.allocate(workspace, lists.nodes(), recipe.degree(), space.codeWords(), 1);
        try (Workspace window = workspace.resident()) {
            windows(rowMap, window, workspace).encode(lists, metric == Metric.DOT, blocks);
        }
        return blocks.navigatedFrom(lists.navigating());
    }

    private Windows windows(RowMap rowMap, Workspace memory, Workspace unloaded) {
        Workers reporting = new Workers(readers.threads(), readers.progress(), "", () -> {});
        MemorySegment points = memory.allocate(Math.max(room / 3 * 2, pointBytes(capacity)));
        return new Windows(subset, rowMap, space, points, reporting, () -> {
            unloaded.unload();
            workspace.unload();
        });
    }

    /** The hubs fit in memory, and are built as a graph of their own. */
    private List<Edges> hubs(RowMap rowMap) {
        subset.clear();
        for (long node = 0; node < rowMap.nodes(); node += Recipe.HUB_SPAN) {
            subset.add((int) node);
        }
        try (Workspace temporary = workspace.resident()) {
            Rows loaded = subset.loadRows(
                    rowMap::nodeIfFirst, temporary.allocate((long) Float.BYTES * subset.size() * rows.width()));
            Vectors vectors = vectorsOf(loaded, temporary);
            Rows points = Geometry.points(
                    loaded, space, vectors.rowMap(), temporary.allocate(pointBytes(loaded.count())), workers);
            List<Edges> levels = new ArrayList<>();
            for (Edges level :
                    new NsgBuilder(vectors, recipe, workspace, workers).build(points, null, null, List.of())) {
                Edges coded =
                        EdgeEncoder.coded(level, points, space.codeWords(), metric == Metric.DOT, workspace, workers);
                levels.add(new Edges(
                        coded.memory(),
                        coded.nodes(),
                        coded.slots(),
                        coded.codeWords(),
                        coded.span() * Recipe.HUB_SPAN,
                        coded.navigating()));
            }
            return levels;
        }
    }
}
