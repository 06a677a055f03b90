package io.github.nsg4j.index.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Layout;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgWriter;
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
 * and stored queries. The stored files depend on these rules, so leave them as they are.
 */
enum StoredIndex {
    FAST_L2_FLOATS(Layout.FAST, Metric.L2, 0, false),
    SMALL_DOT_BYTES(Layout.SMALL, Metric.DOT, 16, true),
    SMALL_COSINE_FLOATS(Layout.SMALL, Metric.COSINE, 0, false);

    static final int DIMENSION = 12;
    static final int GRAPH_ROWS = 2020;
    static final int ROWS = GRAPH_ROWS + 30;

    private final Layout layout;
    private final Metric metric;
    private final int degree;
    private final boolean wholeBytes;

    StoredIndex(Layout layout, Metric metric, int degree, boolean wholeBytes) {
        this.layout = layout;
        this.metric = metric;
        this.degree = degree;
        this.wholeBytes = wholeBytes;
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
        return BuildOptions.of(metric).withLayout(layout).withDegree(degree);
    }

    /** Rows 2,000 to 2,009 repeat rows 0 to 9. Negative rows serve as queries. */
    float[] vector(int row) {
        // Random's sequence is fixed by its specification.
        Random random = new Random((row / 10 == 200 ? row % 10 : row) * 0x9e3779b97f4a7c15L);
        float[] vector = new float[DIMENSION];
        for (int i = 0; i < DIMENSION; i++) {
            vector[i] = wholeBytes ? (float) random.nextInt(256) : 2 * random.nextFloat() - 1;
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

    static IntStream liveRows() {
        return IntStream.range(0, ROWS).filter(StoredIndex::isLive);
    }

    static boolean isLive(long row) {
        return row % 7 != 3 && row % 500 != 4;
    }

    private void write(Path folder) throws IOException {
        try (NsgWriter writer = NsgWriter.replace(folder, DIMENSION, options())) {
            add(writer, 0, GRAPH_ROWS);
            writer.recalibrate(vectors(-1050, -1000));
            writer.commit();
            add(writer, GRAPH_ROWS, ROWS);
            writer.commit();
            deleteEvery(writer, 7, 3);
            deleteEvery(writer, 500, 4);
        }
        Files.delete(folder.resolve("nsg4j.lock"));
    }

    private void add(NsgWriter writer, int from, int to) throws IOException {
        for (int row = from; row < to; row++) {
            if (key(row).isPresent()) {
                writer.add(key(row).orElseThrow(), vector(row), payload(row));
            } else {
                writer.add(id(row), vector(row), payload(row));
            }
        }
    }

    private static void deleteEvery(NsgWriter writer, int step, int first) throws IOException {
        for (int row = first; row < ROWS; row += step) {
            writer.delete(id(row));
        }
        writer.commit();
    }
}
