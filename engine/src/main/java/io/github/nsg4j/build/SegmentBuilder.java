package io.github.nsg4j.build;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Graph;
import io.github.nsg4j.Metric;
import io.github.nsg4j.build.input.Duplicates;
import io.github.nsg4j.build.input.Geometry;
import io.github.nsg4j.build.input.GivenGraph;
import io.github.nsg4j.build.input.Recipe;
import io.github.nsg4j.build.input.Rows;
import io.github.nsg4j.build.input.SpaceFitter;
import io.github.nsg4j.build.knn.NodeOrder;
import io.github.nsg4j.build.layout.LayoutChoice;
import io.github.nsg4j.build.layout.VectorForms;
import io.github.nsg4j.build.merge.SourceGraph;
import io.github.nsg4j.build.parallel.BackgroundTask;
import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.build.parallel.Workspace;
import io.github.nsg4j.build.prune.EdgeEncoder;
import io.github.nsg4j.build.quality.NearestNeighbourShare;
import io.github.nsg4j.build.quality.Recalibration;
import io.github.nsg4j.graph.Degrees;
import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.Ints;
import io.github.nsg4j.graph.NodeCodes;
import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.graph.RowMap;
import io.github.nsg4j.graph.Space;
import io.github.nsg4j.graph.StoredNsg;
import io.github.nsg4j.graph.StoredRows;
import io.github.nsg4j.graph.Vectors;
import io.github.nsg4j.search.Calibration;
import io.github.nsg4j.search.Probe;
import io.github.nsg4j.search.VectorIndex;
import io.github.nsg4j.store.SectionWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns rows into the searchable sections of a segment file. The same rows and options give the same bytes. */
public final class SegmentBuilder {
    /** Below this, a scan is about as quick as a walk. */
    public static final int LEAST_ROWS_FOR_A_GRAPH = 2000;

    /** For fewer rows, preparing a query for codes takes longer than reading their vectors. */
    private static final int LEAST_ROWS_FOR_CODES = 32;

    /** A graph built in parts has fewer edges between its cells, which a walk cannot see, so it aims at fewer misses. */
    private static final float PARTED_LEEWAY = 0.6f;

    private final Rows rows;
    private final Metric metric;
    private final Recipe recipe;
    private final Workspace workspace;
    private final Workers workers;
    private final Footprint footprint;
    private final long memory;
    private final boolean fits;

    private SegmentBuilder(Rows rows, BuildOptions options, Workspace workspace) {
        this.rows = rows;
        this.workspace = workspace;
        metric = options.metric();
        recipe = Recipe.of(options);
        footprint = Footprint.of(rows.count(), rows.width(), options);
        memory = options.memory();
        fits = fits(rows.count(), rows.width(), options);
        Runnable unloadInput = fits || !rows.memory().isMapped() ? () -> {} : rows.memory()::unload;
        workers = new Workers(options.threads(), options.progress(), "prepare", unloadInput);
    }

    /**
     * Writes the sections.
     *
     * @param vectors rows × dimension floats outside the heap, all finite
     * @param nsg a graph to keep instead of building one
     * @param knn a kNN graph to use instead of the first step
     * @param sources the graphs that these rows come from, largest first, for a build in memory to reuse
     */
    public static void write(
            MemorySegment vectors,
            int rows,
            int dimension,
            BuildOptions options,
            @Nullable Graph nsg,
            @Nullable Graph knn,
            List<SourceGraph> sources,
            Path scratchFolder,
            SectionWriter out)
            throws IOException {
        Rows source = new Rows(vectors.asSlice(0, (long) Float.BYTES * rows * dimension), rows, dimension);
        if (rows == 0 || (rows < LEAST_ROWS_FOR_A_GRAPH && nsg == null && knn == null)) {
            writeScanned(source.memory(), rows, dimension, options, scratchFolder, out);
            return;
        }
        try (Workspace workspace = new Workspace(scratchFolder, fits(rows, dimension, options))) {
            SegmentBuilder builder = new SegmentBuilder(source, options, workspace);
            builder.store(
                    builder.build(
                            nsg == null ? null : GivenGraph.checked(nsg, rows),
                            knn == null ? null : GivenGraph.checked(knn, rows),
                            sources),
                    out);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** Writes the sections with no graph, however many the rows. */
    public static void writeScanned(
            MemorySegment vectors, int rows, int dimension, BuildOptions options, Path scratchFolder, SectionWriter out)
            throws IOException {
        try (Workspace workspace = new Workspace(scratchFolder, fits(rows, dimension, options))) {
            SegmentBuilder builder = new SegmentBuilder(new Rows(vectors, rows, dimension), options, workspace);
            new StoredNsg(builder.withoutGraph(), Degrees.NONE).write(out, builder::unload);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private static boolean fits(int rows, int dimension, BuildOptions options) {
        return workingBytes(rows, dimension, options) <= options.memory();
    }

    private Nsg withoutGraph() {
        RowMap rowMap = RowMap.identity(rows.count());
        VectorForms forms = new VectorForms(rows, rowMap, workspace, workers.silent(), memory, this::unload);
        boolean coded = rows.count() >= LEAST_ROWS_FOR_CODES && LayoutChoice.allowsCodes(metric, rows.width(), recipe);
        Space space = coded ? fit(workers.silent()).with(metric, 0) : Space.plain(metric, rows.width());
        return Nsg.scanned(new Vectors(
                space,
                rowMap,
                forms.narrowest(metric),
                MemorySegment.NULL,
                coded ? forms.codes(space) : NodeCodes.NONE));
    }

    private Nsg build(@Nullable GivenGraph nsg, @Nullable GivenGraph knn, List<SourceGraph> sources) {
        Space space = fit(workers);
        if (!fits && nsg == null && knn == null) {
            long room = footprint.room(rows.count(), memory);
            return new PartedBuild(
                            rows, metric, space, recipe, workspace, workers, room, (int) (room / footprint.working()))
                    .build();
        }
        try (Workspace temporary = workspace.temporary()) {
            MemorySegment pointMemory;
            Ints firstRows;
            try (BackgroundTask<MemorySegment> room = new BackgroundTask<>(
                    workers, () -> temporary.allocate((long) Float.BYTES * rows.count() * space.width()))) {
                firstRows = nsg == null
                        ? Duplicates.firstRows(rows, temporary, workers.silent())
                        : NodeOrder.identity(rows.count(), temporary);
                pointMemory = room.result();
            }
            Rows pointsByRow =
                    Geometry.points(rows, space, RowMap.identity(rows.count()), pointMemory, workers.silent());
            RowMap rowMap = NodeOrder.of(pointsByRow, firstRows, recipe.seed(), workspace, workers.named("order"));
            Rows points = Geometry.points(rows, space, rowMap, pointMemory, workers.silent());
            VectorForms forms = new VectorForms(rows, rowMap, workspace, workers.silent());
            Vectors vectors =
                    new Vectors(space, rowMap, StoredRows.floats(rows.memory()), forms.bytes(space), NodeCodes.NONE);
            List<Edges> levels = new NsgBuilder(vectors, recipe, workspace, workers).build(points, nsg, knn, sources);
            return new LayoutChoice(forms, space, metric, recipe)
                    .layOut(
                            levels,
                            vectors::bytes,
                            level -> EdgeEncoder.coded(
                                    level,
                                    points,
                                    space.codeWords(),
                                    metric == Metric.DOT,
                                    workspace,
                                    workers.silent()));
        }
    }

    private Space fit(Workers team) {
        return SpaceFitter.fit(rows, metric, recipe.draftCodeWords(rows.width()), recipe.seed(), team);
    }

    /** Keeps a build that does not fit from holding on to what it has read. */
    private void unload() {
        if (!fits) {
            workers.afterChunk().run();
            workspace.unload();
        }
    }

    private void store(Nsg built, SectionWriter out) throws IOException {
        try (BackgroundTask<SectionWriter> body = new BackgroundTask<>(workers, () -> {
            new StoredNsg(built, Degrees.of(built.edges(), this::unload)).write(out, this::unload);
            return out;
        })) {
            Calibration calibration = Probe.measure(built, this::unload);
            body.result()
                    .write(
                            StoredNsg.CALIBRATION,
                            (fits ? calibration : calibration.withLeeway(PARTED_LEEWAY)).toBytes());
        }
    }

    /** The most bytes that a build with all the memory it wants keeps resident, its input included. */
    public static long workingBytes(long rows, int dimension, BuildOptions options) {
        return Footprint.of(rows, dimension, options).workingBytes(rows);
    }

    /** The least budget in which these rows become one graph. */
    public static long leastBytes(long rows, int dimension, BuildOptions options) {
        return Footprint.of(rows, dimension, options).leastBytes(rows);
    }

    /** The bytes of a build's temporary files. */
    public static long scratchBytes(long rows, int dimension, BuildOptions options) {
        return Footprint.of(rows, dimension, options).scratchBytes(rows, options.memory());
    }

    /** The bytes of the finished sections. */
    public static long diskBytes(long rows, int dimension, BuildOptions options) {
        return Footprint.of(rows, dimension, options).diskBytes(rows);
    }

    /** Tunes the stopping rule to these queries, for {@link VectorIndex#withCalibration}. */
    public static byte[] calibrate(VectorIndex index, float[][] queries, int threads) throws IOException {
        if (!index.hasGraph() || index.outdated()) {
            return new byte[0];
        }
        try {
            return Recalibration.on(index, queries, Workers.silent(threads)).toBytes();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** The share of sampled nodes that have an edge to their true nearest neighbour. */
    public static double nearestNeighbourShare(VectorIndex index, int samples) {
        return index.hasGraph() ? NearestNeighbourShare.of(index.nsg(), samples) : 1;
    }
}
