package io.github.nsg4j.bench.data;

import io.github.nsg4j.Metric;
import io.github.nsg4j.evaltools.SyntheticVectors;
import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.ReadOptions;
import io.github.nsg4j.io.Role;
import io.github.nsg4j.io.StatedMetric;
import io.github.nsg4j.io.VectorFiles;
import io.github.nsg4j.io.VectorReader;
import io.jhdf.HdfFile;
import io.jhdf.exceptions.HdfException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a {@link DataSet} comes from.
 *
 * @param data a vector file, or {@code synthetic-ROWSxDIMENSIONS}
 * @param queries a vector file; else the HDF5 set {@code test}, else rows held out of the data
 * @param metric else the file's, else L2
 */
public record DataSource(String data, Optional<Path> queries, Optional<Metric> metric) {
    /** The data used when none is named. Its name says in every result that it is synthetic. */
    public static final String DEFAULT = "synthetic-50000x128";

    private static final Pattern SYNTHETIC = Pattern.compile("synthetic-([1-9]\\d{0,8})x([1-9]\\d{0,4})");
    private static final long SEED = 1;
    private static final int MOST_QUERIES = 10_000;
    private static final int MOST_HELD_OUT = 1_000;
    private static final int[][] NO_NEIGHBOURS = {};

    /** Reads or generates the vectors. */
    public DataSet load() throws IOException {
        Matcher synthetic = SYNTHETIC.matcher(data);
        Path file = Path.of(data);
        if (synthetic.matches() && !Files.exists(file)) {
            return generate(Integer.parseInt(synthetic.group(1)), Integer.parseInt(synthetic.group(2)));
        }
        Cache.Key key = key(file);
        Metric ofFile;
        List<float[]> rows;
        try (VectorReader reader =
                VectorFiles.open(file, ReadOptions.of(Role.BASE).withMetric(metric.orElse(null)))) {
            ofFile = metric.isPresent()
                            && reader.statedMetrics().stream()
                                    .anyMatch(stated -> stated.metric().isEmpty())
                    ? metric.get()
                    : StatedMetric.agreed(reader.statedMetrics()).orElse(Metric.L2);
            rows = read(reader, metric.orElse(ofFile), Integer.MAX_VALUE);
        }
        Metric chosen = metric.orElse(ofFile);
        if (queries.isPresent()) {
            return withQueries(array(rows), key, chosen, queries.get(), NO_NEIGHBOURS);
        }
        if (hasHdf5Set(file, "test")) {
            boolean given = chosen == ofFile && hasHdf5Set(file, "neighbors");
            return withQueries(
                    array(rows), key, chosen, file, given ? VectorFiles.readNeighbours(file) : NO_NEIGHBOURS);
        }
        return holdOut(rows, key, chosen);
    }

    private DataSet generate(int count, int dimension) throws IOException {
        Metric chosen = metric.orElse(Metric.L2);
        if (chosen == Metric.HAMMING) {
            throw new BadInputException(data, "synthetic vectors are not bits; hamming needs a file");
        }
        SyntheticVectors vectors = new SyntheticVectors(dimension, SEED);
        float[][] rows = vectors.next(count);
        Cache.Key key = new Cache.Key(data, CodeVersion.ofClass(SyntheticVectors.class));
        if (queries.isPresent()) {
            return withQueries(rows, key, chosen, queries.get(), NO_NEIGHBOURS);
        }
        float[][] drawn = vectors.next(Math.clamp(count / 10, 100, MOST_QUERIES));
        return new DataSet(rows, drawn, NO_NEIGHBOURS, chosen, key, new Cache.Key("synthetic queries", ""));
    }

    private DataSet withQueries(float[][] rows, Cache.Key key, Metric chosen, Path file, int[][] neighbours)
            throws IOException {
        Cache.Key queriesKey = key(file);
        try (VectorReader reader =
                VectorFiles.open(file, ReadOptions.of(Role.QUERIES).withMetric(chosen))) {
            if (reader.dimension() != rows[0].length) {
                throw new BadInputException(
                        file.toString(),
                        "the queries have " + reader.dimension() + " dimensions, but the rows of " + data + " have "
                                + rows[0].length);
            }
            return new DataSet(rows, array(read(reader, chosen, MOST_QUERIES)), neighbours, chosen, key, queriesKey);
        }
    }

    /** A query that is also a row would find itself, and flatter every engine. */
    private DataSet holdOut(List<float[]> all, Cache.Key key, Metric chosen) throws BadInputException {
        if (all.size() < 2) {
            throw new BadInputException(data, "one row cannot give both rows and queries; name a file of queries");
        }
        int count = Math.clamp(all.size() / 10, 1, MOST_HELD_OUT);
        int gap = all.size() / count;
        List<float[]> rows = new ArrayList<>();
        List<float[]> held = new ArrayList<>();
        for (int row = 0; row < all.size(); row++) {
            (row % gap == 0 && held.size() < count ? held : rows).add(all.get(row));
        }
        Cache.Key rest = key.derive("less " + count + " rows", "");
        return new DataSet(
                array(rows), array(held), NO_NEIGHBOURS, chosen, rest, new Cache.Key("those as queries", ""));
    }

    private static List<float[]> read(VectorReader reader, Metric metric, int most) throws IOException {
        List<float[]> vectors = new ArrayList<>();
        float[] vector = new float[reader.dimension()];
        while (vectors.size() < most && reader.next(vector)) {
            double length = DataSet.length(vector);
            if (!Double.isFinite(length)) {
                throw new BadInputException(reader.place(), "a value is NaN or infinite");
            }
            if (length == 0 && metric == Metric.COSINE) {
                throw new BadInputException(reader.place(), "a zero vector has no cosine");
            }
            vectors.add(vector.clone());
        }
        return vectors;
    }

    private static float[][] array(List<float[]> vectors) {
        return vectors.toArray(float[][]::new);
    }

    private static Cache.Key key(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new BadInputException(
                    file.toString(),
                    Files.exists(file) ? "not a regular file; every fork must read it" : "no such file");
        }
        return new Cache.Key(file.toRealPath().toString(), Files.size(file) + " " + Files.getLastModifiedTime(file));
    }

    private static boolean hasHdf5Set(Path file, String name) {
        try (HdfFile hdf = new HdfFile(file)) {
            return hdf.getChildren().keySet().stream().anyMatch(name::equalsIgnoreCase);
        } catch (HdfException anotherFormat) {
            return false;
        }
    }
}
