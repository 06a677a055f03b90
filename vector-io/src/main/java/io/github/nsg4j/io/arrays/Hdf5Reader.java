package io.github.nsg4j.io.arrays;

import io.github.nsg4j.Metric;
import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.ReadOptions;
import io.github.nsg4j.io.file.BinaryFile;
import io.github.nsg4j.io.matrix.MatrixReader;
import io.github.nsg4j.io.matrix.NumberType;
import io.github.nsg4j.io.matrix.Shape;
import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the matrix, the ids and the metric in an HDF5 file. */
public final class Hdf5Reader extends MatrixReader {
    private static final Set<String> BENCHMARK_SETS = Set.of("train", "test", "neighbors", "distances");
    private static final int MAX_DEPTH = 16;
    private static final int IDS_AT_ONCE = 1 << 16;

    private final Optional<Metric> metric;
    private final @Nullable Dataset ids;
    private Object idBatch = new String[0];
    private long idsRead;
    private @Nullable String label;

    private Hdf5Reader(BinaryFile file, HdfFile hdf, Dataset data, Shape shape, @Nullable Dataset ids)
            throws IOException {
        super(file, place(file, data), shape, Hdf5Rows.of(file, place(file, data), data, shape));

        this.ids = ids;
        metric = metric(file.name(), hdf.getAttribute("distance"));
    }

    /** Opens the data set that the options name, else the one called {@code usual}, else the only matrix. */
    public static MatrixReader open(BinaryFile file, String usual, ReadOptions options) throws IOException {
        Hdf5Filters.install();
        try {
            // Given a channel rather than a path, jHDF reads chunks instead of mapping them. The file closes it.
            HdfFile hdf = new HdfFile(file.channel(), Path.of(file.name()).toUri());
            Map<String, Dataset> sets = new TreeMap<>();
            collect(hdf, sets, 0);
            String wanted = options.vectorColumn();
            Dataset data = wanted != null ? named(file, sets, wanted) : matrix(file, sets, usual);
            Shape shape = shape(place(file, data), data);
            return new Hdf5Reader(file, hdf, data, shape, ids(file, sets, data, shape, options.idColumn()));
        } catch (RuntimeException | OutOfMemoryError e) {
            // jHDF allocates whatever length a damaged file states.
            throw String.valueOf(e.getMessage()).startsWith("No valid HDF5 signature")
                    ? new BadInputException(file.name(), "not an HDF5 file", e)
                    : BadInputException.damaged(file.name(), "HDF5", e);
        }
    }

    private static String path(Node node) {
        return node.getPath().substring(1);
    }

    private static String place(BinaryFile file, Dataset data) {
        return file.name() + ", data set " + path(data);
    }

    /** Links are not followed: they repeat a data set or lead to another file. */
    private static void collect(Group group, Map<String, Dataset> sets, int depth) {
        for (Node node : group) {
            if (node instanceof Dataset data) {
                sets.put(path(data), data);
            } else if (node instanceof Group inner && depth < MAX_DEPTH) {
                collect(inner, sets, depth + 1);
            }
        }
    }

    private static Dataset named(BinaryFile file, Map<String, Dataset> sets, String path) throws BadInputException {
        Dataset data = sets.get(path.replaceFirst("^/", ""));
        if (data == null) {
            throw new BadInputException(
                    file.name(), "there is no data set '" + path + "'; the file has " + sets.keySet());
        }
        return data;
    }

    private static Dataset matrix(BinaryFile file, Map<String, Dataset> sets, String usual) throws BadInputException {
        List<Dataset> found = sets.values().stream()
                .filter(data -> path(data).equalsIgnoreCase(usual))
                .toList();
        for (int rank = 2; rank > 0 && found.isEmpty(); rank--) {
            int wantedRank = rank;
            found = sets.values().stream()
                    .filter(data ->
                            data.getDimensionsAsLong().length == wantedRank && (wantedRank == 2 || sets.size() == 1))
                    .filter(data ->
                            data.getDataType() instanceof FloatingPoint || data.getDataType() instanceof FixedPoint)
                    .toList();
        }
        if (found.size() == 1) {
            return found.getFirst();
        }
        throw new BadInputException(
                file.name(),
                "there is no data set '" + usual + "', and "
                        + (found.isEmpty()
                                ? "no numeric matrix among " + sets.keySet()
                                : "several matrices: "
                                        + found.stream().map(Hdf5Reader::path).toList()
                                        + "; name one with --vector-column"));
    }

    private static Shape shape(String place, Dataset data) throws BadInputException {
        NumberType type = Hdf5Rows.numberType(data)
                .orElseThrow(() ->
                        new BadInputException(place, "its elements are not integers, float16, float32 or float64"));
        return Shape.ofArray(place, data.getDimensionsAsLong(), type);
    }

    private static @Nullable Dataset ids(
            BinaryFile file, Map<String, Dataset> sets, Dataset data, Shape shape, @Nullable String wanted)
            throws BadInputException {
        if (wanted == null) {
            if (BENCHMARK_SETS.contains(path(data)) && sets.containsKey("test")) {
                return null;
            }
            List<String> found = sets.keySet().stream()
                    .filter(path -> path.matches("(?i)(.*/)?(id|key)s?") && holdsIds(sets.get(path), shape))
                    .toList();
            if (found.size() > 1) {
                throw new BadInputException(
                        file.name(), "several data sets could hold the ids: " + found + "; name one with --id-column");
            }
            return found.isEmpty() ? null : sets.get(found.getFirst());
        }
        if (wanted.equals(ReadOptions.NO_IDS) && !sets.containsKey(wanted)) {
            return null;
        }
        Dataset ids = named(file, sets, wanted);
        if (!holdsIds(ids, shape)) {
            throw new BadInputException(
                    place(file, ids),
                    "ids must be a list of " + shape.rows() + " integers or strings, one for each row");
        }
        return ids;
    }

    private static boolean holdsIds(@Nullable Dataset data, Shape shape) {
        return data != null
                && Arrays.equals(data.getDimensionsAsLong(), new long[] {shape.rows()})
                && (data.getDataType() instanceof FixedPoint || data.getJavaType() == String.class);
    }

    private static Optional<Metric> metric(String name, @Nullable Attribute distance) throws BadInputException {
        if (distance == null || !(distance.getData() instanceof String text)) {
            return Optional.empty();
        }
        return Optional.of(
                switch (text.strip().toLowerCase(Locale.ROOT)) {
                    case "euclidean", "l2" -> Metric.L2;
                    case "angular", "cosine" -> Metric.COSINE;
                    case "dot", "ip" -> Metric.DOT;
                    default ->
                        throw new BadInputException(
                                name, "its distance '" + text + "' is not supported; euclidean, angular and dot are");
                });
    }

    @Override
    public Optional<Metric> metric() {
        return metric;
    }

    @Override
    public boolean next(float[] out) throws IOException {
        boolean found = super.next(out);
        if (found && ids != null) {
            int index = (int) (idsRead % IDS_AT_ONCE);
            try {
                if (index == 0) {
                    idBatch = ids.getData(new long[] {idsRead}, new int[] {
                        (int) Math.min(IDS_AT_ONCE, ids.getSize() - idsRead)
                    });
                }
                label = String.valueOf(Array.get(idBatch, index));
            } catch (RuntimeException | OutOfMemoryError e) {
                throw BadInputException.damaged(place(), "HDF5", e);
            }
            idsRead++;
        }
        return found;
    }

    @Override
    public @Nullable String label() {
        return label;
    }
}
