package io.github.nsg4j.index.merge;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.build.SegmentBuilder;
import io.github.nsg4j.index.Samples;
import io.github.nsg4j.index.WatchedFiles;
import io.github.nsg4j.index.commit.Manifest;
import io.github.nsg4j.index.commit.RowCounts;
import io.github.nsg4j.index.flush.SegmentBudget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class MergeTest {
    @TempDir
    Path folder;

    private final Semaphore mergeArrived = new Semaphore(0);
    private final Semaphore mergeMayGoOn = new Semaphore(0);

    @Test
    void commitsGoOnDuringAMergeAndTheirDeletionsSurviveIt() throws IOException {
        try (NsgWriter writer = Samples.writer(holdingFirstMerge(), 2200)) {
            Samples.add(writer, 2200, 2800);
            writer.commit();
            mergeArrived.acquireUninterruptibly();
            try {
                Samples.delete(writer, 2200, 2800);
                writer.delete(5);
                writer.add(6, Samples.vector(-6));
                writer.commit();
                Samples.add(writer, 9000, 9001);
                writer.delete(7);
            } finally {
                mergeMayGoOn.release();
            }
            writer.awaitMerges();
            writer.rollback();
        }
        try (NsgIndex index = NsgIndex.open(folder)) {
            index.verify();
            assertThat(index.info().segments().getFirst().rows()).isEqualTo(2800);
            assertThat(index.ids().toArray())
                    .isEqualTo(LongStream.range(0, 2200).filter(id -> id != 5).toArray());
            assertThat(index.vector(6)).isEqualTo(Samples.vector(-6));
        }
        Samples.assertNoStrayFiles(folder);
    }

    @Test
    void oneRowCommitsWriteLittleAndKeepSegmentsFew() throws IOException {
        AtomicInteger syncs = new AtomicInteger();
        Thread committer = Thread.currentThread();
        Path watched = WatchedFiles.watch(folder, (operation, path) -> {
            if (operation.equals("sync") && Thread.currentThread().equals(committer)) {
                syncs.incrementAndGet();
            }
        });
        try (NsgWriter writer = Samples.writer(watched, 8000)) {
            syncs.set(0);
            for (int id = 0; id < 1000; id++) {
                writer.add(id, Samples.vector(-id));
                writer.commit();
            }
            writer.awaitMerges();
            assertThat(syncs.get()).isBetween(4000, 4010);
            assertThat(Samples.files(folder)).hasSizeLessThan(25);
            assertThat(Files.size(folder.resolve("nsg4j.manifest"))).isLessThan(4096);
        }
    }

    @Test
    void repeatedReplacementKeepsRecallFewGraphsAndBoundedDisk() throws IOException {
        Random random = new Random(1);
        try (NsgWriter writer = Samples.writer(folder, 12_000);
                NsgIndex index = NsgIndex.open(folder)) {
            long fresh = index.info().bytes();
            for (int round = 0; round < 10; round++) {
                for (int i = 0; i < 1200; i++) {
                    writer.add(random.nextInt(12_000), Samples.vector(random.nextLong()));
                }
                writer.commit();
                writer.awaitMerges();
                index.refresh();
                assertThat(index.info().bytes()).isLessThan(2 * fresh);
                assertThat(index.info().segments()).hasSizeLessThanOrEqualTo(3);
                assertThat(recall(index)).isGreaterThanOrEqualTo(0.95);
            }
            writer.compact();
            index.refresh();
            assertThat(index.info().segments()).singleElement().matches(segment -> segment.rows() == 12_000);
        }
    }

    @Test
    void theMemoryBudgetSplitsBuildsAndMergesEvenly() throws IOException {
        long memory = SegmentBuilder.workingBytes(4500, Samples.DIMENSION, Samples.OPTIONS);
        try (NsgWriter writer = NsgWriter.create(folder, Samples.DIMENSION, Samples.OPTIONS.withMemory(memory))) {
            for (long row = 0; row < 10_002; row++) {
                writer.add(row * 7919 % 10_007, Samples.vector(row));
            }
            writer.commit();
        }
        assertThat(Samples.info(folder).segments()).hasSize(3).allMatch(segment -> segment.rows() == 3334);
        try (NsgWriter writer = NsgWriter.open(folder, stored -> stored.withMemory(memory))) {
            Samples.delete(writer, 0, 10);
            writer.commit();
            writer.compact();
        }
        try (NsgIndex index = NsgIndex.open(folder)) {
            assertThat(index.info().segments()).hasSize(3).allMatch(segment -> segment.deleted() == 0);
            assertThat(index.vector(7919)).isEqualTo(Samples.vector(1));
            assertThat(recall(index)).isGreaterThanOrEqualTo(0.95);
        }
    }

    @Test
    void calibrationOutlivesAMerge() throws IOException {
        try (NsgWriter writer = Samples.writer(folder, 2500)) {
            writer.recalibrate(
                    LongStream.range(-50, 0).mapToObj(Samples::vector).toArray(float[][]::new));
            writer.delete(1);
            writer.commit();
            writer.compact();
            assertThat(Manifest.read(folder).entries.getFirst().calibration).isNotEmpty();
            writer.recalibrate(new float[0][]);
            writer.commit();
            assertThat(Manifest.read(folder).entries.getFirst().calibration).isEmpty();
        }
        assertThat(Samples.files(folder)).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 700, 30_000})
    void thePolicySettlesOnAtMostThreeGraphsWhateverTheCommitSize(int commitRows) {
        List<Size> segments = new ArrayList<>(List.of(new Size(1_000_000, 0)));
        long rebuilt = 0;
        int commits = Math.min(20_000, 3_000_000 / commitRows);
        for (int commit = 0; commit < commits; commit++) {
            segments.add(new Size(commitRows, 0));
            for (List<Size> chosen = choose(segments); !chosen.isEmpty(); chosen = choose(segments)) {
                chosen.forEach(segments::remove);
                segments.add(new Size(chosen.stream().mapToInt(Size::liveRows).sum(), 0));
                rebuilt += segments.getLast().liveRows();
            }
            assertThat(segments)
                    .hasSizeLessThan(22)
                    .filteredOn(size -> size.liveRows() >= SegmentBudget.GRAPH_ROWS)
                    .hasSizeLessThanOrEqualTo(3);
        }
        assertThat(rebuilt).isLessThan(40L * commits * commitRows);
    }

    @Test
    void thePolicyRebuildsAtAQuarterDeleted() {
        assertThat(choose(List.of(new Size(7600, 2400)))).isEmpty();
        assertThat(choose(List.of(new Size(7500, 2500)))).hasSize(1);
    }

    private record Size(int liveRows, int deletedRows) implements RowCounts {}

    private static List<Size> choose(List<Size> segments) {
        return MergePolicy.choose(segments, Integer.MAX_VALUE, Long.MAX_VALUE);
    }

    private static double recall(NsgIndex index) {
        long found = 0;
        for (int query = 1; query <= 200; query++) {
            float[] vector = Samples.vector(-1_000_000 - query);
            List<Long> truth =
                    Samples.ids(index.search(vector, SearchOptions.top(10).withExact()));
            found += Samples.ids(index.search(vector, 10)).stream()
                    .filter(truth::contains)
                    .count();
        }
        return found / 2000.0;
    }

    private Path holdingFirstMerge() {
        AtomicBoolean first = new AtomicBoolean(true);
        return WatchedFiles.watch(folder, (operation, path) -> {
            if (Thread.currentThread().getName().equals("nsg4j-merge") && first.getAndSet(false)) {
                mergeArrived.release();
                mergeMayGoOn.acquireUninterruptibly();
            }
        });
    }
}
