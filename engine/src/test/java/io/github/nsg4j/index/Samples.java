package io.github.nsg4j.index;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Hits;
import io.github.nsg4j.IndexInfo;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.index.commit.Commit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded rows and small indexes. */
public final class Samples {
    public static final int DIMENSION = 8;
    public static final BuildOptions OPTIONS = BuildOptions.of(Metric.L2).withThreads(2);

    private Samples() {}

    public static float[] vector(long seed) {
        Random random = new Random(seed * 0x9e3779b97f4a7c15L);
        float[] vector = new float[DIMENSION];
        for (int i = 0; i < DIMENSION; i++) {
            vector[i] = (float) random.nextGaussian();
        }
        return vector;
    }

    public static void add(NsgWriter writer, long from, long to) throws IOException {
        for (long id = from; id < to; id++) {
            writer.add(id, vector(id));
        }
    }

    public static void delete(NsgWriter writer, long from, long to) throws IOException {
        for (long id = from; id < to; id++) {
            writer.delete(id);
        }
    }

    /** An open writer whose index holds ids from 0, committed. */
    public static NsgWriter writer(Path folder, int rows) throws IOException {
        NsgWriter writer = NsgWriter.create(folder, DIMENSION, OPTIONS);
        add(writer, 0, rows);
        writer.commit();
        return writer;
    }

    public static List<Long> ids(Hits hits) {
        return IntStream.range(0, hits.size()).mapToObj(hits::id).toList();
    }

    public static IndexInfo info(Path folder) throws IOException {
        try (NsgIndex index = NsgIndex.open(folder)) {
            return index.info();
        }
    }

    /** Through how many merges the largest segment's edges have been carried. */
    public static int graphAge(Path folder) throws IOException {
        Commit commit = Commit.newest(folder, Long.MAX_VALUE, null);
        try {
            return commit.parts[0].segment.graphAge().orElseThrow();
        } finally {
            commit.release();
        }
    }

    public static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    /** Asserts that the folder holds no byte that its last commit does not need. */
    public static void assertNoStrayFiles(Path folder) throws IOException {
        long bytes = 0;
        for (Path file : files(folder)) {
            assertThat(file.toString()).doesNotEndWith(".tmp");
            bytes += Files.size(file);
        }
        assertThat(bytes).as("%s", files(folder)).isEqualTo(info(folder).bytes());
    }
}
