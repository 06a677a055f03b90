package io.github.nsg4j.index.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Layout;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.index.Samples;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WriterTest {
    @TempDir
    Path folder;

    @Test
    void badVectorsAreRefusedByNameAndLoseNothing() throws IOException {
        try (NsgWriter writer = NsgWriter.create(folder, 2, BuildOptions.of(Metric.COSINE))) {
            writer.add(1, new float[] {Float.MIN_VALUE, -0f});
            assertThatThrownBy(() -> writer.add(2, new float[] {1, Float.NaN}))
                    .hasMessage("the vector of id 2 holds NaN at position 1");
            assertThatThrownBy(() -> writer.add("a", new float[] {Float.NEGATIVE_INFINITY, 1}))
                    .hasMessageContainingAll("\"a\"", "-Infinity");
            assertThatThrownBy(() -> writer.add(2, new float[] {0, -0f})).hasMessageContaining("zero vector");
            assertThatThrownBy(() -> writer.add(2, new float[] {1, 2, 3}))
                    .hasMessageContaining("3 dimensions, but the index has 2");
            assertThatThrownBy(() -> writer.add("", new float[] {1, 2})).hasMessageContaining("empty");
            assertThatThrownBy(() -> writer.add("\ud83d", new float[] {1, 2})).hasMessageContaining("surrogate");
            assertThat(writer.add("?", new float[] {3, 4})).isEqualTo(2);
            writer.delete("\ud83d");
            writer.commit();
        }
        try (NsgIndex index = NsgIndex.open(folder)) {
            assertThat(index.ids()).containsExactly(1L, 2L);
            assertThat(index.vector(2)).containsExactly(3, 4);
            assertThat(index.id("\ud83d")).isEmpty();
            assertThatThrownBy(() -> index.search(new float[2], 1)).hasMessageContaining("the query is a zero vector");
            assertThatThrownBy(() -> index.searchAll(new float[][] {{1, 1}, {1}}, SearchOptions.top(1)))
                    .hasMessageContaining("query 1 has 1");
            assertThatThrownBy(() -> index.search(new float[] {1, 1}, 0)).hasMessageContaining("k must be at least 1");
            assertThatThrownBy(() -> index.vector(3)).isInstanceOf(NoSuchElementException.class);
        }
    }

    @Test
    void limitsAreRefusedAtOnce() throws IOException {
        assertThatThrownBy(() -> NsgWriter.create(folder, 0, Samples.OPTIONS)).hasMessageContaining("dimension");
        assertThatThrownBy(() -> NsgWriter.create(folder, 65_537, Samples.OPTIONS))
                .hasMessageContaining("65,536");
        assertThatThrownBy(() -> Samples.OPTIONS.withDegree(1)).hasMessageContaining("degree");
        assertThatThrownBy(() -> SearchOptions.top(10).withBeam(9)).hasMessageContaining("at least k");
        assertThatThrownBy(() -> SearchOptions.top(10).withRecall(Double.NaN)).hasMessageContaining("recall");
        try (NsgWriter writer = NsgWriter.create(folder, 1024, Samples.OPTIONS)) {
            assertThat(writer.reserve(1000)).isGreaterThan(2 * 1000 * 4096L);
            assertThatThrownBy(() -> writer.reserve(1L << 38))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("not enough disk");
        }
        try (NsgWriter writer = NsgWriter.create(folder, 1024, Samples.OPTIONS.withMemory(1 << 20))) {
            assertThatThrownBy(() -> writer.reserve(100_000))
                    .hasMessageContaining("memory budget of 1 MiB is too small");
        }
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, -1})
    void theLargestVectorsComeBackFromStagingFilesInEitherOrder(int direction) throws IOException {
        float[][] vectors = new float[20][65_536];
        Random random = new Random(1);
        try (NsgWriter writer = NsgWriter.create(folder, 65_536, BuildOptions.of(Metric.COSINE))) {
            for (int row = 0; row < vectors.length; row++) {
                for (int i = 0; i < vectors[row].length; i++) {
                    vectors[row][i] = random.nextFloat();
                }
                writer.add((long) direction * row, vectors[row]);
            }
            writer.delete(0);
            writer.commit();
        }
        try (NsgIndex index = NsgIndex.open(folder)) {
            assertThat(index.ids())
                    .hasSize(19)
                    .allMatch(id -> Arrays.equals(index.vector(id), vectors[(int) (direction * id)]));
        }
    }

    @Test
    void aKeyKeepsItsIdUntilItsRowIsDeletedOrReplacedById() throws IOException {
        float[] vector = Samples.vector(1);
        try (NsgWriter writer = Samples.writer(folder, 0)) {
            for (int round = 0; round < 3; round++) {
                for (int i = 0; i < 3000; i++) {
                    assertThat(writer.add("key " + i % 1500, Samples.vector(round)))
                            .isEqualTo(i % 1500);
                }
                writer.commit();
            }
            writer.delete("key 1");
            writer.delete(2);
            writer.add(3, vector);
            writer.delete(1501);
            assertThat(writer.add("key 1", vector)).isEqualTo(1500);
            assertThat(writer.add("key 2", vector)).isEqualTo(1501);
            assertThat(writer.add("key 2", vector)).isEqualTo(1501);
            assertThat(writer.add("key 3", vector)).isEqualTo(1502);
            writer.rollback();
            assertThat(writer.add("key 1", vector)).isEqualTo(1);
            writer.deleteAll();
            assertThat(writer.add("key 1", vector)).isEqualTo(1500);
            writer.commit();
        }
        assertThat(Samples.info(folder).rows()).isEqualTo(1);
    }

    @Test
    void anyLongIsAnId() throws IOException {
        List<Long> ids = List.of(Long.MIN_VALUE, Long.MIN_VALUE + 1, -1L, 0L, 1L << 40, Long.MAX_VALUE);
        try (NsgWriter writer = Samples.writer(folder, 0)) {
            for (long id : ids.reversed()) {
                writer.add(id, Samples.vector(1));
            }
            writer.commit();
            assertThatThrownBy(() -> writer.add("key", Samples.vector(1))).hasMessageContaining("no next id");
        }
        try (NsgIndex index = NsgIndex.open(folder)) {
            assertThat(Samples.ids(index.search(Samples.vector(2), 10)))
                    .isEqualTo(ids)
                    .allMatch(index::contains);
            assertThat(index.contains(Long.MAX_VALUE - 1)).isFalse();
        }
    }

    @Test
    void closingWithUncommittedChangesThrowsAndStillUnlocks() throws IOException {
        NsgWriter writer = Samples.writer(folder, 3);
        writer.delete(1);
        assertThatThrownBy(writer::close)
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("neither committed nor rolled back");
        writer.close();
        assertThatThrownBy(writer::commit).hasMessageContaining("closed");
        NsgWriter.open(folder).close();
        assertThat(Samples.info(folder).rows()).isEqualTo(3);
    }

    @Test
    void createRefusesAnIndexAndReplaceSwapsItInOneStep() throws IOException {
        assertThatThrownBy(() -> NsgWriter.open(folder)).isInstanceOf(NoSuchFileException.class);
        Samples.writer(folder, 3).close();
        Path foreign = Files.writeString(folder.resolve("nsg4j-notes.seg"), "mine");
        assertThatThrownBy(() -> NsgWriter.create(folder, 2, Samples.OPTIONS))
                .isInstanceOf(FileAlreadyExistsException.class);
        NsgWriter.replace(folder, 2, Samples.OPTIONS).close();
        try (NsgWriter writer = NsgWriter.replace(folder, 2, BuildOptions.of(Metric.DOT));
                NsgIndex index = NsgIndex.open(folder)) {
            writer.add(9, new float[] {1, 2});
            assertThat(index.size()).isEqualTo(3);
            writer.commit();
            assertThat(index.refresh()).isTrue();
            assertThat(index.search(new float[] {1, 1}, 5).distance(0)).isEqualTo(-3);
        }
        assertThat(foreign).hasContent("mine");
        Files.delete(foreign);
        Samples.assertNoStrayFiles(folder);
    }

    @Test
    void optionsAreStoredAndCompactAppliesChangedOnes() throws IOException {
        BuildOptions given = Samples.OPTIONS
                .withLayout(Layout.SMALL)
                .withDegree(20)
                .withSeed(5)
                .withHubs(false)
                .withKnn(30)
                .withBuildBeam(40)
                .withCandidates(50);
        try (NsgWriter writer = NsgWriter.create(folder, Samples.DIMENSION, given)) {
            Samples.add(writer, 0, 2100);
            writer.commit();
        }
        assertThatThrownBy(() -> NsgWriter.open(folder, stored -> BuildOptions.of(Metric.DOT)))
                .hasMessageContaining("cannot change");
        try (NsgWriter writer = NsgWriter.open(folder, stored -> {
            assertThat(stored)
                    .usingRecursiveComparison()
                    .ignoringFields("values.threads", "values.progress")
                    .isEqualTo(given);
            return stored.withDegree(6);
        })) {
            writer.compact();
        }
        assertThat(Samples.info(folder).segments().getFirst().maxDegree()).isBetween(1, 6);
        try (NsgWriter writer = NsgWriter.open(folder, stored -> stored.withDegree(4))) {
            Samples.add(writer, 2100, 2101);
            writer.commit();
            writer.delete(2100);
            writer.commit();
        }
        try (NsgWriter later = NsgWriter.open(folder)) {
            later.compact();
        }
        assertThat(Samples.info(folder).segments().getFirst().maxDegree()).isBetween(1, 4);
    }

    @Test
    void anInterruptedFirstBuildLeavesNothing() throws IOException {
        Thread builder = Thread.currentThread();
        BuildOptions options = Samples.OPTIONS.withProgress((step, done, total) -> builder.interrupt());
        try (NsgWriter writer = NsgWriter.create(folder, Samples.DIMENSION, options)) {
            Samples.add(writer, 0, 3000);
            assertThatThrownBy(writer::commit).isInstanceOf(InterruptedIOException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aGivenGraphMustFitTheRowsAndKeepsItsEdges(@TempDir Path copy) throws IOException {
        Samples.writer(folder, 2100).close();
        try (NsgIndex source = NsgIndex.open(folder);
                NsgWriter writer = NsgWriter.create(copy, Samples.DIMENSION, Samples.OPTIONS)) {
            writer.useGraph(source.graph());
            Samples.add(writer, 0, 2099);
            assertThatThrownBy(writer::commit).hasMessageContaining("2100 nodes, but 2099 rows");
            Samples.add(writer, 2099, 2100);
            writer.commit();
            try (NsgIndex imported = NsgIndex.open(copy)) {
                assertThat(imported.graph().neighbours(77))
                        .contains(source.graph().neighbours(77));
            }
        }
    }
}
