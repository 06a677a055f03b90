package io.github.nsg4j.index.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.nsg4j.AttributeType;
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
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Indexes written in each format version must stay readable. A failure here means that the format has changed. */
class StoredIndexTest {
    private static final int VERSION = 2;
    private static final int QUERIES = 100;
    private static final int K = 10;

    static Stream<Arguments> all() {
        return Stream.of(StoredIndex.values())
                .flatMap(stored -> IntStream.rangeClosed(stored.firstVersion, VERSION)
                        .mapToObj(version -> Arguments.of(stored, version)));
    }

    @ParameterizedTest
    @MethodSource("all")
    void verifiesAndHoldsItsRows(StoredIndex stored, int version) throws IOException {
        assertThat(Samples.files(folder(stored, version)))
                .extracting(file -> file.toString().replaceAll(".*\\.", ""))
                .containsExactlyInAnyOrder("manifest", "seg", "seg", "del", "qry");
        try (NsgIndex index = NsgIndex.open(folder(stored, version))) {
            index.verify();
            assertThat(index.metric()).isEqualTo(stored.options().metric());
            assertThat(index.ids().toArray())
                    .isEqualTo(stored.liveRows().mapToLong(StoredIndex::id).toArray());
            stored.liveRows().forEach(row -> {
                long id = StoredIndex.id(row);
                assertThat(index.vector(id)).isEqualTo(stored.vector(row));
                assertThat(index.payload(id)).isEqualTo(StoredIndex.payload(row));
                assertThat(index.attributes(id)).isEqualTo(version == 1 ? Map.of() : StoredAttribute.of(row));
                assertThat(index.key(id)).isEqualTo(StoredIndex.key(row));
                StoredIndex.key(row).ifPresent(key -> assertThat(index.id(key)).hasValue(id));
            });
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void findsTheTrueNeighboursByItsGraph(StoredIndex stored, int version) throws IOException {
        Oracle oracle = oracle(stored);
        long byDefault = 0;
        long byBeam = 0;
        try (NsgIndex index = NsgIndex.open(folder(stored, version))) {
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
                byBeam += asNearAs(exact, walked);
                byDefault += asNearAs(exact, index.search(query, K));
            }
        }
        assertThat((double) byDefault / (QUERIES * K)).isGreaterThanOrEqualTo(0.95);
        assertThat((double) byBeam / (QUERIES * K)).isGreaterThanOrEqualTo(0.95);
    }

    @ParameterizedTest
    @MethodSource("all")
    void aWriterCarriesOnWithItsOptions(StoredIndex stored, int version, @TempDir Path copy) throws IOException {
        try (NsgIndex index = NsgIndex.open(folder(stored, version))) {
            index.backUp(copy);
        }
        try (NsgWriter writer = NsgWriter.open(copy, options -> {
            assertThat(StoredOptions.encode(options)).isEqualTo(StoredOptions.encode(stored.options()));
            return options;
        })) {
            assertThat(writer.nextId()).isEqualTo(StoredIndex.id(stored.rows));
            writer.compact();
        }
        assertThat(Samples.info(copy).segments())
                .extracting(IndexInfo.Segment::rows)
                .containsExactly(stored.liveRows().count());
    }

    @ParameterizedTest
    @EnumSource
    void isScoredAsItsLayoutSays(StoredIndex stored) throws IOException {
        assertThat(Samples.info(folder(stored, VERSION)).segments())
                .extracting(IndexInfo.Segment::scorer)
                .containsExactly(stored.scorer, "scan");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "EMPTY_LIST")
    void attributesOfEveryTypeAreFilteredOn(StoredAttribute attribute) throws IOException {
        StoredIndex stored = StoredIndex.SMALL_L2_HALVES;
        try (NsgIndex index = NsgIndex.open(folder(stored, VERSION))) {
            assertThat(index.attributeTypes().values()).contains(AttributeType.values());
            for (int row : new int[] {0, 1220, 2060}) {
                Object wanted = elements(attribute.value(row)).getFirst();
                assertThat(index.ids(Filter.equal(attribute.label(), wanted)).toArray())
                        .isNotEmpty()
                        .isEqualTo(stored.liveRows()
                                .filter(other -> elements(
                                                StoredAttribute.of(other).getOrDefault(attribute.label(), List.of()))
                                        .contains(wanted))
                                .mapToLong(StoredIndex::id)
                                .toArray());
            }
        }
    }

    @Test
    void takesRowsWithAttributesAndKeepsItsKeysIds(@TempDir Path copy) throws IOException {
        StoredIndex stored = StoredIndex.FAST_L2_FLOATS;
        for (Path file : Samples.files(folder(stored, 1))) {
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
                    .isEqualTo(stored.liveRows().count() - 1);
        }
    }

    private static Path folder(StoredIndex stored, int version) {
        return stored.in(Path.of("src/test/resources/format-" + version));
    }

    private static List<Object> elements(Object value) {
        return value instanceof List<?> list ? List.copyOf(list) : List.of(value);
    }

    /** Among bits, many rows tie with the k-th. */
    private static long asNearAs(Hits exact, Hits found) {
        return IntStream.range(0, found.size())
                .filter(i -> found.distance(i) <= exact.distance(K - 1))
                .count();
    }

    private static Oracle oracle(StoredIndex stored) {
        return new Oracle(new Sample(
                stored.vectors(0, stored.rows),
                stored.vectors(-QUERIES, 0),
                stored.options().metric()));
    }
}
