package io.github.nsg4j.index.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Graph;
import io.github.nsg4j.Hits;
import io.github.nsg4j.IdSet;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.index.Samples;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class ReaderTest {
    @TempDir
    Path folder;

    @Test
    void aSoundIndexIsNeverCalledCorrupt() throws IOException {
        try (NsgWriter writer = Samples.writer(folder, 3);
                NsgIndex index = NsgIndex.open(folder)) {
            assertThatThrownBy(index::graph)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("no graph");
            Samples.add(writer, 3, 2100);
            writer.commit();
            writer.awaitMerges();
            index.refresh();
            Thread.currentThread().interrupt();
            try {
                assertThatThrownBy(() -> index.nearestNeighbourShare(100))
                        .isExactlyInstanceOf(UncheckedIOException.class)
                        .hasCauseInstanceOf(InterruptedIOException.class);
            } finally {
                Thread.interrupted();
            }
        }
    }

    @Test
    void shardsAreSearchedAsOneAndEachHitNamesItsShard() throws IOException {
        List<Path> shards = List.of(folder.resolve("a"), folder.resolve("b"));
        Samples.writer(shards.get(0), 10).close();
        try (NsgWriter second = Samples.writer(shards.get(1), 30);
                NsgIndex index = NsgIndex.open(shards)) {
            Hits tie = index.search(Samples.vector(4), 2);
            assertThat(Samples.ids(tie)).containsExactly(4L, 4L);
            assertThat(List.of(tie.shard(0), tie.shard(1))).containsExactly(0, 1);
            assertThat(index.search(Samples.vector(20), 1).shard(0)).isEqualTo(1);
            second.add(4, Samples.vector(-4));
            second.commit();
            assertThat(index.refresh()).isTrue();
            assertThat(index.ids().toArray()).hasSize(40);
            assertThat(index.vector(4)).isEqualTo(Samples.vector(4));
            try (NsgIndex one = index.snapshot(1)) {
                assertThat(one.vector(4)).isEqualTo(Samples.vector(-4));
            }
        }
        try (NsgWriter other = NsgWriter.replace(shards.get(1), Samples.DIMENSION, BuildOptions.of(Metric.DOT))) {
            other.commit();
        }
        assertThatThrownBy(() -> NsgIndex.open(shards))
                .hasMessageContainingAll(shards.get(1).toString(), "L2", "DOT");
    }

    @Test
    void aSnapshotOutlivesItsFilesAndItsIndexAndCanBeBackedUp(@TempDir Path backup) throws IOException {
        NsgIndex snapshot;
        try (NsgWriter writer = Samples.writer(folder, 2500);
                NsgIndex index = NsgIndex.open(folder)) {
            Samples.delete(writer, 0, 400);
            writer.commit();
            index.refresh();
            snapshot = index.snapshot();
            writer.deleteAll();
            writer.commit();
            index.refresh();
            assertThat(index.search(Samples.vector(1), 3).size()).isZero();
        }
        Graph graph;
        try (snapshot) {
            assertThat(snapshot.refresh()).isFalse();
            assertThat(snapshot.search(Samples.vector(999), 1).id(0)).isEqualTo(999);
            assertThatThrownBy(snapshot::graph).hasMessageContaining("compact");
            snapshot.backUp(backup);
        }
        try (NsgWriter writer = NsgWriter.open(backup);
                NsgIndex restored = NsgIndex.open(backup)) {
            restored.verify();
            assertThat(restored.ids().toArray())
                    .isEqualTo(LongStream.range(400, 2500).toArray());
            writer.compact();
            restored.refresh();
            graph = restored.graph();
        }
        assertThatThrownBy(() -> graph.neighbours(0)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aReusedIdSetFollowsDeletionsAndAFiltersOwnExceptionComesThrough() throws IOException {
        try (NsgWriter writer = Samples.writer(folder, 2500);
                NsgIndex index = NsgIndex.open(folder);
                NsgIndex old = index.snapshot()) {
            float[] query = Samples.vector(3);
            SearchOptions only = SearchOptions.top(5).withFilter(IdSet.of(9000, 3, 8, 3));
            assertThat(Samples.ids(index.search(query, only))).containsExactly(3L, 8L);
            writer.delete(3);
            writer.commit();
            index.refresh();
            assertThat(Samples.ids(index.search(query, only))).containsExactly(8L);
            assertThat(Samples.ids(old.search(query, only))).containsExactly(3L, 8L);
            RuntimeException own = new IndexOutOfBoundsException("mine");
            SearchOptions throwing = SearchOptions.top(1).withFilter(id -> {
                throw own;
            });
            assertThatThrownBy(() -> index.search(query, throwing)).isSameAs(own);
            assertThatThrownBy(() -> index.searchAll(new float[][] {query, query, query}, throwing))
                    .isSameAs(own);
            SearchOptions nested = SearchOptions.top(1)
                    .withFilter(
                            id -> id == 8 && index.search(index.vector(id), 1).id(0) == 8);
            assertThat(index.search(query, nested).id(0)).isEqualTo(8);
        }
    }

    @Test
    void aRowMustPassEveryFilter() throws IOException {
        Samples.writer(folder, 6000).close();
        IdSet even = IdSet.of(LongStream.range(0, 3000).map(i -> 2 * i));
        IdSet few = IdSet.of(LongStream.range(0, 100));
        SearchOptions all = SearchOptions.top(6000);
        LongPredicate thirds = id -> id % 3 == 0;
        try (NsgIndex index = NsgIndex.open(folder)) {
            Function<SearchOptions, List<Long>> found =
                    options -> Samples.ids(index.search(Samples.vector(1), options));
            for (SearchOptions sixths : List.of(
                    all.withFilter(even::contains).withFilter(thirds),
                    all.withFilter(even).withFilter(thirds),
                    all.withFilter(thirds).withFilter(even))) {
                assertThat(found.apply(sixths)).hasSize(1000).allMatch(id -> id % 6 == 0);
                assertThat(found.apply(sixths.withFilter(few))).hasSize(17).allMatch(id -> id % 6 == 0 && id < 100);
            }
        }
    }

    @Test
    void noIdStreamKeepsASegmentOpenPastItsIndex() throws IOException {
        Samples.writer(folder, 2500).close();
        NsgIndex index = NsgIndex.open(folder);
        Graph graph = index.graph();
        assertThat(index.ids().count()).isEqualTo(2500);
        assertThat(index.ids().findFirst()).hasValue(0);
        assertThat(index.ids().iterator().nextLong()).isZero();
        LongStream untouched = index.ids();
        index.close();
        assertThatThrownBy(() -> graph.neighbours(0)).hasMessage("the index is closed");
        assertThatThrownBy(untouched::sum).hasMessage("the index is closed");
    }

    @Test
    void aBatchGivesWhatSingleSearchesGive() throws IOException {
        Samples.writer(folder, 2500).close();
        float[][] queries = LongStream.range(-300, 0).mapToObj(Samples::vector).toArray(float[][]::new);
        try (NsgIndex index = NsgIndex.open(folder)) {
            assertThat(index.searchAll(queries, SearchOptions.top(7), 3).stream()
                            .map(Hits::toString))
                    .containsExactlyElementsOf(Stream.of(queries)
                            .map(query -> index.search(query, 7).toString())
                            .toList());
        }
    }

    @Test
    void closeAndRefreshRacingSearchesGiveAnswersOrIllegalStateException() throws Exception {
        try (NsgWriter writer = Samples.writer(folder, 0);
                ExecutorService threads = Executors.newCachedThreadPool()) {
            for (int round = 0; round < 15; round++) {
                replaceAllRows(writer);
                NsgIndex index = NsgIndex.open(folder);
                CountDownLatch searching = new CountDownLatch(3);
                List<Future<Throwable>> ends = new ArrayList<>();
                for (int i = 0; i < 3; i++) {
                    ends.add(threads.submit(() -> catchThrowable(() -> {
                        searching.countDown();
                        while (index.search(Samples.vector(5), 3).id(0) == 5) {
                            index.payload(5);
                        }
                    })));
                }
                searching.await();
                replaceAllRows(writer);
                index.refresh();
                index.close();
                for (Future<Throwable> end : ends) {
                    assertThat(end.get())
                            .isInstanceOf(IllegalStateException.class)
                            .hasMessage("the index is closed");
                }
            }
        }
    }

    @Test
    void moreSearchesAtOnceThanThePoolHoldsAllFinishAfterAClose() throws Exception {
        int searches = ReaderTable.DEFAULT_SIZE + 10;
        CountDownLatch inside = new CountDownLatch(searches);
        Semaphore closed = new Semaphore(0);
        SearchOptions waiting = SearchOptions.top(1).withFilter(id -> {
            if (id == 5) {
                inside.countDown();
                closed.acquireUninterruptibly();
                closed.release();
            }
            return true;
        });
        try (NsgWriter writer = Samples.writer(folder, 0)) {
            replaceAllRows(writer);
        }
        NsgIndex index = NsgIndex.open(folder);
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Future<Hits>> results = IntStream.range(0, searches)
                    .mapToObj(i -> threads.submit(() -> index.search(Samples.vector(5), waiting)))
                    .toList();
            inside.await();
            index.close();
            closed.release();
            for (Future<Hits> result : results) {
                assertThat(result.get().id(0)).isEqualTo(5);
            }
        }
    }

    @Test
    void aSearchAllocatesOnlyItsHits() throws IOException {
        try (NsgWriter writer = Samples.writer(folder, 3000)) {
            Samples.add(writer, 0, 20);
            writer.commit();
        }
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        float[] query = Samples.vector(-1);
        SearchOptions filtered = SearchOptions.top(10).withFilter(IdSet.of(LongStream.range(0, 2000)));
        // The object, ten longs and ten floats, with room for uncompressed pointers.
        long hitsBytes = 56 + 104 + 64;
        try (NsgIndex index = NsgIndex.open(folder)) {
            long each = Long.MAX_VALUE;
            // Vectors are boxed until the JIT compiler has done its work, so the best round counts.
            for (int round = 0; round < 500 && each > hitsBytes; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < 500; i++) {
                    index.search(query, 10);
                    index.search(query, filtered);
                }
                each = (threads.getCurrentThreadAllocatedBytes() - before) / 1000;
            }
            assertThat(each).isLessThanOrEqualTo(hitsBytes);
        }
    }

    /** The payload makes the segment large enough to be mapped, so a release too early would be felt. */
    private static void replaceAllRows(NsgWriter writer) throws IOException {
        for (int id = 0; id < 20; id++) {
            writer.add(id, Samples.vector(id), new byte[5000]);
        }
        writer.commit();
    }
}
