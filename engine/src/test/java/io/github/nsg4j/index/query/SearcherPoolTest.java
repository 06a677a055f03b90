package io.github.nsg4j.index.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Hits;
import io.github.nsg4j.IdSet;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.index.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearcherPoolTest {
    @TempDir
    Path folder;

    @Test
    void scratchIsReusedHoweverManySearchesAreInFlightAndLittleOfItIsKept() {
        List<IndexSearcher> stalled = take(10 * SearcherPool.SIZE);
        IndexSearcher next = SearcherPool.take();
        next.close();
        try (IndexSearcher again = SearcherPool.take()) {
            assertThat(again).isSameAs(next).isNotIn(stalled);
        }
        stalled.forEach(IndexSearcher::close);
        List<IndexSearcher> later = take(stalled.size());
        later.forEach(IndexSearcher::close);
        assertThat(later).doesNotHaveDuplicates().filteredOn(stalled::contains).hasSizeLessThan(SearcherPool.SIZE);
    }

    @Test
    void oneSearcherServesIndexesOfEveryShapeInTurn() throws IOException {
        List<NsgIndex> indexes = new ArrayList<>();
        Random random = new Random(1);
        for (Metric metric : List.of(Metric.L2, Metric.COSINE, Metric.DOT)) {
            int dimension = List.of(130, 3, 70).get(indexes.size());
            Path path = folder.resolve(metric.name());
            try (NsgWriter writer = NsgWriter.create(path, dimension, BuildOptions.of(metric))) {
                for (int id = 0; id < 2000; id++) {
                    float[] vector = new float[dimension];
                    for (int d = 0; d < dimension; d++) {
                        vector[d] = (float) random.nextGaussian();
                    }
                    writer.add(id, vector);
                }
                writer.commit();
            }
            indexes.add(NsgIndex.open(path));
        }
        SearchOptions options = SearchOptions.top(5).withBeam(20);
        for (int turn = 0; turn < 30; turn++) {
            NsgIndex index = indexes.get(random.nextInt(indexes.size()));
            Hits used = index.search(index.vector(turn), options);
            List<IndexSearcher> all = take(SearcherPool.SIZE);
            Hits fresh = index.search(index.vector(turn), options);
            all.forEach(IndexSearcher::close);
            assertThat(used).hasToString(fresh.toString());
            assertThat(used.hops()).isEqualTo(fresh.hops());
        }
        indexes.forEach(NsgIndex::close);
    }

    @Test
    void manyOpenIndexesShareTheirScratch() throws IOException {
        Samples.writer(folder, 2500).close();
        com.sun.management.ThreadMXBean threads =
                (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
        // No row passes, so no arithmetic runs, and none of its vectors are boxed by a cold JVM.
        SearchOptions none = SearchOptions.top(10).withFilter(IdSet.of(-1));
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 5; i++) {
            try (NsgIndex index = NsgIndex.open(folder)) {
                long before = threads.getCurrentThreadAllocatedBytes();
                index.search(Samples.vector(1), none);
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
            }
        }
        assertThat(least).isLessThan(2048);
    }

    private static List<IndexSearcher> take(int count) {
        return Stream.generate(SearcherPool::take).limit(count).toList();
    }
}
