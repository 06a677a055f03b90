package io.github.nsg4j.index.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Layout;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.Row;
import io.github.nsg4j.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The indexes kept in the test resources for each format version: what they hold, and the program that writes them.
 * Each has a graph with duplicate rows, a scanned segment, a deletion file, deletions in the manifest, keys, payloads
 * and stored queries, and from version 2 on the {@link StoredAttribute}s. The stored files depend on these rules, so
 * leave them as they are.
 */
enum StoredIndex {
    FAST_L2_FLOATS(1, Layout.FAST, Metric.L2, 0, Storage.FLOAT32, "codes"),
    SMALL_DOT_BYTES(1, Layout.SMALL, Metric.DOT, 16, Storage.FLOAT32, "bytes"),
    SMALL_COSINE_FLOATS(1, Layout.SMALL, Metric.COSINE, 0, Storage.FLOAT32, "bytes"),
    SMALL_L2_HALVES(2, Layout.SMALL, Metric.L2, 0, Storage.FLOAT16, "node-codes"),
    SMALL_COSINE_INT8(2, Layout.SMALL, Metric.COSINE, 0, Storage.INT8, "node-codes"),
    AUTO_HAMMING_BITS(2, Layout.AUTO, Metric.HAMMING, 0, Storage.BITS, "exact");

    static final int GRAPH_ROWS = 2020;

    /** The values drawn for a row. The indexes that came with version 2 spread them over more dimensions. */
    private static final int DRAWN = 12;

    final int firstVersion;
    final String scorer;

    /** From version 2 on, enough of both that the graph and the scanned segment have node codes. */
    final int dimension;

    final int rows;

    private final Layout layout;
    private final Metric metric;
    private final int degree;
    private final Storage storage;

    StoredIndex(int firstVersion, Layout layout, Metric metric, int degree, Storage storage, String scorer) {
        this.firstVersion = firstVersion;
        this.scorer = scorer;
        this.dimension = firstVersion == 1 ? DRAWN : 100;
        this.rows = GRAPH_ROWS + (firstVersion == 1 ? 30 : 60);
        this.layout = layout;
        this.metric = metric;
        this.degree = degree;
        this.storage = storage;
    }

    /** Writes every index, in the present format, under the folder named by the only argument. */
    public static void main(String[] arguments) throws IOException {
        for (StoredIndex index : values()) {
            index.write(index.in(Path.of(arguments[0])));
        }
    }

    Path in(Path parent) {
        return parent.resolve(name().toLowerCase(Locale.ROOT).replace('_', '-'));
    }

    BuildOptions options() {
        return BuildOptions.of(metric).withLayout(layout).withDegree(degree).withStorage(storage);
    }

    /** Rows 2,000 to 2,009 repeat rows 0 to 9. Negative rows serve as queries. */
    float[] vector(int row) {
        // Random's sequence is fixed by its specification.
        Random random = new Random((row / 10 == 200 ? row % 10 : row) * 0x9e3779b97f4a7c15L);
        float[] drawn = new float[DRAWN];
        for (int i = 0; i < DRAWN; i++) {
            drawn[i] = this == SMALL_DOT_BYTES ? (float) random.nextInt(256) : 2 * random.nextFloat() - 1;
        }
        return dimension == DRAWN ? drawn : spread(drawn);
    }

    /** Mixes the drawn values in the same way for every row, into values that the storage keeps as they are. */
    private float[] spread(float[] drawn) {
        Random weights = new Random(1);
        float[] vector = new float[dimension];
        for (int i = 0; i < dimension; i++) {
            float sum = 0;
            for (float value : drawn) {
                sum += value * (2 * weights.nextFloat() - 1);
            }
            vector[i] = switch (storage) {
                case FLOAT32 -> sum;
                case FLOAT16 -> Float.float16ToFloat(Float.floatToFloat16(sum));
                case INT8 -> (float) Math.clamp(Math.round(30 * sum), -128, 127);
                case BITS -> sum > 0 ? 1 : 0;
            };
        }
        return vector;
    }

    float[][] vectors(int from, int to) {
        return IntStream.range(from, to).mapToObj(this::vector).toArray(float[][]::new);
    }

    /** The graph's ids have gaps and start below zero, and the scanned segment's are consecutive. */
    static long id(int row) {
        return row < GRAPH_ROWS ? 2L * row - 2 - row % 2 : (1L << 40) + row;
    }

    /** A row with a key gets the id after the last one. */
    static Optional<String> key(int row) {
        return row % 2 == 1 && row > 1 ? Optional.of("clé " + row) : Optional.empty();
    }

    static byte[] payload(int row) {
        return row % 3 == 0 ? ("payload " + row).getBytes(UTF_8) : new byte[0];
    }

    IntStream liveRows() {
        return IntStream.range(0, rows).filter(StoredIndex::isLive);
    }

    static boolean isLive(long row) {
        return row % 7 != 3 && row % 500 != 4;
    }

    private void write(Path folder) throws IOException {
        try (NsgWriter writer = NsgWriter.replace(folder, dimension, options())) {
            add(writer, 0, GRAPH_ROWS);
            writer.recalibrate(vectors(-1050, -1000));
            writer.commit();
            add(writer, GRAPH_ROWS, rows);
            writer.commit();
            deleteEvery(writer, 7, 3);
            deleteEvery(writer, 500, 4);
        }
        Files.delete(folder.resolve("nsg4j.lock"));
    }

    private void add(NsgWriter writer, int from, int to) throws IOException {
        for (int row = from; row < to; row++) {
            Row named =
                    key(row).isPresent() ? Row.of(key(row).orElseThrow(), vector(row)) : Row.of(id(row), vector(row));
            writer.add(named.withPayload(payload(row)).withAll(StoredAttribute.of(row)));
        }
    }

    private void deleteEvery(NsgWriter writer, int step, int first) throws IOException {
        for (int row = first; row < rows; row += step) {
            writer.delete(id(row));
        }
        writer.commit();
    }
}
