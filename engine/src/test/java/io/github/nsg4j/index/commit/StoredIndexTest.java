package io.github.nsg4j.index.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.nsg4j.Filter;
import io.github.nsg4j.Hits;
import io.github.nsg4j.IndexInfo;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.Row;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.index.Samples;
import io.github.nsg4j.index.segment.StoredOptions;
import io.github.nsg4j.testing.Oracle;
import io.github.nsg4j.testing.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Indexes written in format version 1 must stay readable. A failure here means that the format has changed. */
class StoredIndexTest {
    private static final Path VERSION_1 = Path.of("src/test/resources/format-1");
    private static final int QUERIES = 100;
    private static final int K = 10;

    @ParameterizedTest
    @EnumSource
    void verifiesAndHoldsItsRows(StoredIndex stored) throws IOException {
        assertThat(Samples.files(stored.in(VERSION_1)))
                .extracting(file -> file.toString().replaceAll(".*\\.", ""))
                .containsExactlyInAnyOrder("manifest", "seg", "seg", "del", "qry");
        try (NsgIndex index = NsgIndex.open(stored.in(VERSION_1))) {
            index.verify();
            assertThat(index.metric()).isEqualTo(stored.options().metric());
            assertThat(index.ids().toArray())
                    .isEqualTo(StoredIndex.liveRows().mapToLong(StoredIndex::id).toArray());
            StoredIndex.liveRows().forEach(row -> {
                long id = StoredIndex.id(row);
                assertThat(index.vector(id)).isEqualTo(stored.vector(row));
                assertThat(index.payload(id)).isEqualTo(StoredIndex.payload(row));
                assertThat(index.key(id)).isEqualTo(StoredIndex.key(row));
                StoredIndex.key(row).ifPresent(key -> assertThat(index.id(key)).hasValue(id));
            });
        }
    }

    @ParameterizedTest
    @EnumSource
    void findsTheTrueNeighboursByItsGraph(StoredIndex stored) throws IOException {
        Oracle oracle = oracle(stored);
        long byDefault = 0;
        long byBeam = 0;
        try (NsgIndex index = NsgIndex.open(stored.in(VERSION_1))) {
            for (int i = 0; i < QUERIES; i++) {
                float[] query = stored.vector(i - QUERIES);
                int[] truth = oracle.nearest(i, K, StoredIndex::isLive);
                List<Long> ids = IntStream.of(truth).mapToObj(StoredIndex::id).toList();
                Hits exact = index.search(query, SearchOptions.top(K).withExact());
                assertThat(Samples.ids(exact)).isEqualTo(ids);
                double nearest = oracle.distance(i, truth[0]);
                assertThat((double) exact.distance(0)).isCloseTo(nearest, within(1e-4 * Math.abs(nearest)));

                // A narrow beam finds the neighbours only if the stored codes still mean what they did.
                Hits walked = index.search(query, SearchOptions.top(K).withBeam(3 * K));
                assertThat(walked.hops()).isPositive();
                assertThat(walked.distanceComputations()).isLessThan(StoredIndex.GRAPH_ROWS / 2);
                byBeam += Samples.ids(walked).stream().filter(ids::contains).count();
                byDefault += Samples.ids(index.search(query, K)).stream()
                        .filter(ids::contains)
                        .count();
            }
        }
        assertThat((double) byDefault / (QUERIES * K)).isGreaterThanOrEqualTo(0.95);
        assertThat((double) byBeam / (QUERIES * K)).isGreaterThanOrEqualTo(0.95);
    }

    @ParameterizedTest
    @EnumSource
    void aWriterCarriesOnWithItsOptions(StoredIndex stored, @TempDir Path copy) throws IOException {
        try (NsgIndex index = NsgIndex.open(stored.in(VERSION_1))) {
            index.backUp(copy);
        }
        try (NsgWriter writer = NsgWriter.open(copy, options -> {
            assertThat(StoredOptions.encode(options)).isEqualTo(StoredOptions.encode(stored.options()));
            return options;
        })) {
            assertThat(writer.nextId()).isEqualTo(StoredIndex.id(StoredIndex.ROWS));
            writer.compact();
        }
        assertThat(Samples.info(copy).segments())
                .extracting(IndexInfo.Segment::rows)
                .containsExactly(StoredIndex.liveRows().count());
    }

    @Test
    void takesRowsWithAttributesAndKeepsItsKeysIds(@TempDir Path copy) throws IOException {
        StoredIndex stored = StoredIndex.FAST_L2_FLOATS;
        for (Path file : Samples.files(stored.in(VERSION_1))) {
            Files.copy(file, copy.resolve(file.getFileName()));
        }
        try (NsgWriter writer = NsgWriter.open(copy)) {
            writer.add(
                    Row.of(StoredIndex.key(5).orElseThrow(), stored.vector(5)).with("new", true));
            writer.commit();
        }
        try (NsgIndex index = NsgIndex.open(copy)) {
            assertThat(index.ids(Filter.equal("new", true))).containsExactly(StoredIndex.id(5));
            assertThat(index.count(Filter.isNull("new")))
                    .isEqualTo(StoredIndex.liveRows().count() - 1);
        }
    }

    private static Oracle oracle(StoredIndex stored) {
        return new Oracle(new Sample(
                stored.vectors(0, StoredIndex.ROWS),
                stored.vectors(-QUERIES, 0),
                stored.options().metric()));
    }
}
