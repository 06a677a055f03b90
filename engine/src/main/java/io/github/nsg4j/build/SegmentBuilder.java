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
import io.github.nsg4j.build.parallel.BackgroundTask;
import io.github.nsg4j.build.parallel.Workers;
import io.github.nsg4j.build.parallel.Workspace;
import io.github.nsg4j.build.prune.EdgeEncoder;
import io.github.nsg4j.build.quality.NearestNeighbourShare;
import io.github.nsg4j.build.quality.Recalibration;
import io.github.nsg4j.graph.Degrees;
import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.Ints;
import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.graph.Precision;
import io.github.nsg4j.graph.RowMap;
import io.github.nsg4j.graph.Space;
import io.github.nsg4j.graph.StoredNsg;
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

    private final Rows rows;
    private final Metric metric;
    private final Recipe recipe;
    private final Workspace workspace;
    private final Workers workers;

    private SegmentBuilder(Rows rows, BuildOptions options, Workspace workspace) {
        this.rows = rows;
        this.workspace = workspace;
        metric = options.metric();
        recipe = Recipe.of(options);
        workers = new Workers(options.threads(), options.progress(), "prepare");
    }

    /**
     * Writes the sections.
     *
     * @param vectors rows × dimension floats outside the heap, all finite
     * @param nsg a graph to keep instead of building one
     * @param knn a kNN graph to use instead of the first step
     */
    public static void write(
            MemorySegment vectors,
            int rows,
            int dimension,
            BuildOptions options,
            @Nullable Graph nsg,
            @Nullable Graph knn,
            Path scratchFolder,
            SectionWriter out)
            throws IOException {
        Rows source = new Rows(vectors.asSlice(0, (long) Float.BYTES * rows * dimension), rows, dimension);
        if (rows == 0 || (rows < LEAST_ROWS_FOR_A_GRAPH && nsg == null && knn == null)) {
            writeScanned(source.memory(), rows, dimension, options, out);
            return;
        }
        try (Workspace workspace = new Workspace(scratchFolder)) {
            SegmentBuilder builder = new SegmentBuilder(source, options, workspace);
            builder.store(
                    builder.build(
                            nsg == null ? null : GivenGraph.checked(nsg, rows),
                            knn == null ? null : GivenGraph.checked(knn, rows)),
                    out);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** Writes the sections with no graph, however many the rows. */
    public static void writeScanned(
            MemorySegment vectors, int rows, int dimension, BuildOptions options, SectionWriter out)
            throws IOException {
        Nsg scanned = Nsg.scanned(options.metric(), dimension, rows, vectors);
        StoredNsg.writeBody(scanned, out);
        new StoredNsg(scanned, Degrees.NONE).writeHeader(out);
    }

    private Nsg build(@Nullable GivenGraph nsg, @Nullable GivenGraph knn) {
        try (Workspace temporary = workspace.temporary()) {
            Space space = fit(rows, metric);
            // The graph is always Euclidean: among rows with a large product, near ones have like products.
            boolean byProduct = metric == Metric.DOT;
            Space shapeSpace = byProduct ? fit(rows, Metric.L2) : space;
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
                    Geometry.points(rows, shapeSpace, RowMap.identity(rows.count()), pointMemory, workers.silent());
            RowMap rowMap = NodeOrder.of(pointsByRow, firstRows, recipe.seed(), workspace, workers.named("order"));
            Rows points = Geometry.points(rows, shapeSpace, rowMap, pointMemory, workers.silent());
            MemorySegment bytes =
                    workspace.allocate((long) rowMap.nodes() * space.grid().width());
            Vectors vectors = Geometry.vectors(rows, shapeSpace, rowMap, bytes, workers.silent());
            List<Edges> levels = new NsgBuilder(vectors, recipe, workspace, workers).build(points, nsg, knn);
            if (byProduct) {
                Geometry.vectors(rows, space, rowMap, bytes, workers.silent());
                Geometry.points(rows, space, rowMap, pointMemory, workers.silent());
                for (Edges level : levels) {
                    EdgeEncoder.encode(points.every(level.span()), level, true, workers.silent());
                }
            }
            Space stored = recipe.precision() == Precision.CODES ? space : space.withoutCodes();
            return new Nsg(new Vectors(stored, rowMap, rows.memory(), bytes), levels, recipe.precision());
        }
    }

    private Space fit(Rows source, Metric sourceMetric) {
        return SpaceFitter.fit(source, sourceMetric, recipe.draftCodeWords(source.width()), recipe.seed(), workers);
    }

    private void store(Nsg built, SectionWriter out) throws IOException {
        try (BackgroundTask<Degrees> body = new BackgroundTask<>(workers, () -> {
            StoredNsg.writeBody(built, out);
            out.sync();
            return Degrees.of(built.edges());
        })) {
            Calibration calibration = Probe.measure(built);
            Degrees degrees = body.result();
            out.write(StoredNsg.CALIBRATION, calibration.toBytes());
            new StoredNsg(built, degrees).writeHeader(out);
        }
    }

    /** The most bytes that a build keeps resident, its input included. */
    public static long workingBytes(long rows, int dimension, BuildOptions options) {
        return Footprint.of(dimension, options).workingBytes(rows);
    }

    /** The bytes of the finished sections. */
    public static long diskBytes(long rows, int dimension, BuildOptions options) {
        return Footprint.of(dimension, options).diskBytes(rows);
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
