package io.github.nsg4j.index.merge;

import static java.util.function.Predicate.not;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nsg4j.IndexInfo;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.WriterStatus;
import io.github.nsg4j.build.SegmentBuilder;
import io.github.nsg4j.index.Samples;
import io.github.nsg4j.index.WatchedFiles;
import io.github.nsg4j.index.commit.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class MergeTest {
    @TempDir
    Path folder;

    private final Semaphore mergeArrived = new Semaphore(0);
    private final Semaphore mergeMayGoOn = new Semaphore(0);

    @Test
    void commitsGoOnDuringAMergeAndTheirDeletionsSurviveIt() throws IOException {
        try (NsgWriter writer = Samples.writer(holdingMerges(), 2200)) {
            Samples.add(writer, 2200, 2800);
            Samples.delete(writer, 2000, 2200);
            writer.commit();
            Samples.add(writer, 2800, 4400);
            writer.commit();
            mergeArrived.acquireUninterruptibly();
            try {
                Samples.delete(writer, 2200, 2800);
                writer.delete(2805);
                writer.add(2806, Samples.vector(-6));
                writer.commit();
                Samples.add(writer, 9000, 9001);
                writer.delete(2807);
            } finally {
                mergeMayGoOn.release(1_000_000);
            }
            writer.awaitMerges();
            writer.rollback();
        }
        try (NsgIndex index = NsgIndex.open(folder)) {
            index.verify();
            assertThat(index.info().segments().getFirst().rows()).isEqualTo(3598);
            assertThat(index.ids().toArray())
                    .isEqualTo(LongStream.range(0, 4400)
                            .filter(id -> id < 2000 || (id >= 2800 && id != 2805))
                            .toArray());
            assertThat(index.vector(2806)).isEqualTo(Samples.vector(-6));
        }
        Samples.assertNoStrayFiles(folder);
    }

    @Test
    void aCommitLeavesItsGraphToAMergeAndAWriterThatOutrunsThoseWaits() throws Exception {
        try (NsgWriter writer = Samples.writer(holdingMerges(), 1)) {
            FutureTask<Long> third = new FutureTask<>(() -> {
                writer.commit();
                return Samples.info(folder).segments().stream()
                        .filter(MergeTest::isScanned)
                        .mapToLong(IndexInfo.Segment::rows)
                        .sum();
            });
            try {
                for (int from = 1; from < 4000; from += 2000) {
                    Samples.add(writer, from, from + 2000);
                    writer.commit();
                }
                assertThat(Samples.info(folder).segments()).hasSize(3).allMatch(MergeTest::isScanned);
                Samples.add(writer, 5000, 5005);
                Thread committer = Thread.ofPlatform().start(third);
                while (committer.isAlive() && committer.getState() != Thread.State.WAITING) {
                    Thread.sleep(1);
                }
                Samples.add(writer, 5005, 5007);
                assertThat(writer.status()).isEqualTo(new WriterStatus(7, 2, 0));
                assertThat(third).isNotDone();
            } finally {
                mergeMayGoOn.release(1_000_000);
            }
            assertThat(third.get()).isLessThan(MergePolicy.MOST_SCANNED_ROWS);
            writer.awaitMerges();
            assertThat(writer.status()).isEqualTo(new WriterStatus(0, 0, 0));
        }
        assertThat(Samples.info(folder).segments()).map(IndexInfo.Segment::rows).containsExactly(4001L, 7L);
    }

    @Test
    void aGraphThatAStoppedWriterOwesIsBuiltByTheNext(@TempDir Path other) throws IOException {
        try (NsgWriter writer = Samples.writer(holdingMerges(), 1)) {
            Samples.add(writer, 0, 2100);
            writer.commit();
            try (NsgIndex index = NsgIndex.open(folder)) {
                index.backUp(other.resolve("closed"));
                index.backUp(other.resolve("compacted"));
            } finally {
                mergeMayGoOn.release(1_000_000);
            }
        }
        try (NsgWriter closed = NsgWriter.open(other.resolve("closed"));
                NsgWriter compacted = NsgWriter.open(other.resolve("compacted"))) {
            assertThat(closed.status()).isEqualTo(new WriterStatus(0, 0, 1));
            compacted.compact();
            assertThat(Samples.info(other.resolve("compacted")).segments())
                    .singleElement()
                    .matches(not(MergeTest::isScanned));
        }
        assertThat(Samples.info(other.resolve("closed")).segments())
                .singleElement()
                .matches(not(MergeTest::isScanned));
    }

    @Test
    void aStreamOfReplacementsKeepsSegmentsDiskAndRewritingBoundedAndIsRecorded(@TempDir Path other)
            throws IOException {
        int rows = 12_000;
        Random random = new Random(1);
        Path dump = other.resolve("writer.jfr");
        long fresh;
        try (Recording recording = new Recording();
                NsgWriter writer = Samples.writer(folder, rows);
                NsgIndex index = NsgIndex.open(folder)) {
            fresh = index.info().bytes();
            recording.start();
            for (int commit = 0; commit < 60; commit++) {
                for (int i = 0; i < rows / 60; i++) {
                    writer.add(random.nextInt(rows), Samples.vector(random.nextLong()));
                }
                writer.commit();
                index.refresh();
                assertThat(index.info().bytes()).isLessThan(2 * fresh);
                assertThat(index.info().segments()).hasSizeLessThanOrEqualTo(MergePolicy.MOST_SEGMENTS);
            }
            writer.awaitMerges();
            index.refresh();
            assertThat(recall(index)).isGreaterThanOrEqualTo(0.95);
            recording.dump(dump);
        }
        Map<String, List<RecordedEvent>> events = RecordingFile.readAllEvents(dump).stream()
                .filter(event ->
                        event.hasField("folder") && event.getString("folder").equals(folder.toString()))
                .collect(Collectors.groupingBy(event -> event.getEventType().getName()));
        assertThat(events.get("nsg4j.Commit")).hasSize(60).allMatch(event -> event.getLong("rows") == rows / 60);
        assertThat(events.get("nsg4j.Merge")).allMatch(event -> event.getLong("generation") > 1);
        assertThat(events.get("nsg4j.Merge").stream()
                        .mapToLong(event -> event.getLong("bytes"))
                        .sum())
                .as("bytes rewritten while as many rows were added as a fresh index has")
                .isBetween(fresh, 8 * fresh);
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

    private static boolean isScanned(IndexInfo.Segment segment) {
        return segment.maxDegree() == 0;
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

    /** Each step of a merge on the disk needs a permit. */
    private Path holdingMerges() {
        return WatchedFiles.watch(folder, (operation, path) -> {
            if (Thread.currentThread().getName().equals("nsg4j-merge")) {
                mergeArrived.release();
                mergeMayGoOn.acquireUninterruptibly();
            }
        });
    }
}
