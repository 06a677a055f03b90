package io.github.nsg4j.attribute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nsg4j.AttributeType;
import io.github.nsg4j.Filter;
import io.github.nsg4j.Hits;
import io.github.nsg4j.IdSet;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.Row;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.index.Samples;
import io.github.nsg4j.store.SectionFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AttributesTest {
    private static final float[] VECTOR = Samples.vector(0);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void filtersAgreeWithAPlainEvaluationThroughCommitsDeletionsAndMerges(int seed) throws IOException {
        Random random = new Random(seed);
        SortedMap<Long, Map<String, Object>> rows = new TreeMap<>();
        List<RandomFilter> reused =
                Stream.generate(() -> RandomFilter.of(random, 2)).limit(10).toList();
        int partial = 0;
        try (NsgWriter writer = Samples.writer(folder, 0);
                NsgIndex index = NsgIndex.open(folder)) {
            for (int size : new int[] {64, 3500, 1, 200, 0, 700}) {
                for (int i = 0; i < size; i++) {
                    long id = random.nextInt(5000);
                    rows.put(id, RandomFilter.attributes(random));
                    writer.add(Row.of(id, Samples.vector(id % 4000)).withAll(rows.get(id)));
                    if (i % 150 == 149) {
                        RandomFilter doomed = RandomFilter.of(random, 1);
                        writer.delete(doomed.filter().and(Filter.less("serial", 30)));
                        rows.values().removeIf(row -> doomed.passes(row) && (Long) row.get("serial") < 30);
                    }
                }
                writer.commit();
                if (size == 0) {
                    writer.compact();
                }
                index.refresh();
                assertThat(index.ids().mapToObj(index::attributes).toList()).isEqualTo(List.copyOf(rows.values()));
                for (int i = 0; i < 100; i++) {
                    int passing = assertAgrees(index, rows, i < 20 ? reused.get(i / 2) : RandomFilter.of(random, 3));
                    partial += passing > 0 && passing < rows.size() ? 1 : 0;
                }
            }
            index.verify();
        }
        assertThat(partial).isGreaterThan(300);
    }

    @Test
    void aValueOfTheWrongTypeIsRefusedAndChangesNothing() throws IOException {
        Row row = Row.of("a", VECTOR);
        try (NsgWriter writer = Samples.writer(folder, 0)) {
            writer.add(row.with("n", 5)
                    .with("price", 0.1f)
                    .with("tags", List.of())
                    .with("gone", 1)
                    .with("gone", null));
            writer.commit();
        }
        try (NsgWriter writer = NsgWriter.open(folder)) {
            assertThatThrownBy(() -> writer.add(row.with("new", 1).with("n", "5")))
                    .hasMessage("the attribute \"n\" holds a whole number, not text");
            assertThatThrownBy(() -> writer.add(row.with("n", 5.5))).hasMessageContaining("not a decimal");
            assertThatThrownBy(() -> writer.add(row.with("n", List.of(5)))).hasMessageContaining("not a list of whole");
            assertThatThrownBy(() -> writer.add(row.with("price", Long.MAX_VALUE)))
                    .hasMessageContaining("a decimal");
            assertThatThrownBy(() -> writer.add(row.with("tags", "x"))).hasMessageContaining("holds a list, not text");
            assertThatThrownBy(() -> writer.add(row.with("é".repeat(128), 1))).hasMessageContaining("255 bytes");
            assertThatThrownBy(() -> row.with("x", List.of(1, "1")))
                    .hasMessageContaining("mixes a whole number and text");
            assertThatThrownBy(() -> row.with("x", Double.NaN)).hasMessageContaining("NaN");
            assertThatThrownBy(() -> row.with("x", "\ud83d")).hasMessageContaining("surrogate");
            writer.add(Row.of("b", VECTOR).with("price", 3).with("tags", List.of(1, 2.5)));
            writer.declare("later", AttributeType.BOOLEAN);
            writer.commit();
        }
        try (NsgIndex index = NsgIndex.open(folder)) {
            assertThat(index.attributes(0)).isEqualTo(Map.of("n", 5L, "price", 0.1, "tags", List.of()));
            assertThat(index.attributes(1)).isEqualTo(Map.of("price", 3.0, "tags", List.of(1.0, 2.5)));
            assertThat(index.attributeTypes())
                    .hasToString("{n=WHOLE_NUMBER, price=DECIMAL, tags=DECIMAL_LIST, later=BOOLEAN}");
            assertThat(index.ids(Filter.parse("later IS NULL AND tags != 1"))).containsExactly(0L);
        }
    }

    @Test
    void aFilterThatDoesNotFitTheIndexIsRefusedAndShardsMayLackAnAttribute() throws IOException {
        List<Path> shards = List.of(folder.resolve("a"), folder.resolve("b"));
        Samples.writer(shards.get(0), 3).close();
        Filter typo = Filter.parse("pat = 'verb'");
        try (NsgWriter writer = Samples.writer(shards.get(1), 0)) {
            writer.delete(typo);
            writer.add(Row.of(7, VECTOR).with("part", "verb").with("added", Instant.parse("2024-06-01T00:00:00Z")));
            assertThatThrownBy(() -> writer.delete(typo)).hasMessageContaining("no attribute \"pat\"");
            writer.commit();
        }
        try (NsgIndex index = NsgIndex.open(shards)) {
            assertThatThrownBy(() -> index.search(VECTOR, SearchOptions.top(1).withFilter(typo)))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessage("the index has no attribute \"pat\"; it has part, added");
            assertThatThrownBy(() -> index.ids(Filter.parse("part > 5")))
                    .hasMessage("the attribute \"part\" holds text, but the filter compares it with a whole number: 5");
            assertThatThrownBy(() -> index.count(Filter.greater("added", "2024-01-01")))
                    .hasMessageContaining("with text");
            assertThat(index.ids(Filter.parse("added > '2024-01-01'"))).containsExactly(7L);
            assertThat(index.count(Filter.isNull("part"))).isEqualTo(3);
            SearchOptions both =
                    SearchOptions.within(99).withFilter(Filter.isNull("part")).withFilter(IdSet.of(1, 7));
            assertThat(Samples.ids(index.searchAll(new float[][] {VECTOR}, both).getFirst()))
                    .containsExactly(1L);
        }
    }

    @Test
    void longTextThatIsOnlyShownIsStoredOnceAndLongTextThatRepeatsIsIndexed() throws IOException {
        String padding = "x".repeat(1000);
        try (NsgWriter writer = Samples.writer(folder, 0)) {
            for (int id = 0; id < 500; id++) {
                writer.add(Row.of(id, VECTOR).with("text", padding + id).with("address", padding + id % 5));
            }
            writer.commit();
        }
        try (SectionFile file = SectionFile.open(folder.resolve("nsg4j-1.seg"))) {
            assertThat(file.section("term.bytes").byteSize()).isBetween(5000L, 5100L);
            assertThat(file.section(Columns.ROWS).byteSize()).isEqualTo(500 * Integer.BYTES);
        }
    }

    @Test
    void filteredWalksKeepTheirRecallNewOrReused() throws IOException {
        try (NsgWriter writer = Samples.writer(folder, 0)) {
            for (int id = 0; id < 12_000; id++) {
                float[] vector = Samples.vector(id % 11_000);
                writer.add(Row.of(id, vector).with("lot", id % 10).with("side", vector[0]));
            }
            writer.commit();
        }
        try (NsgIndex index = NsgIndex.open(folder)) {
            for (String expression : List.of("lot != 3", "lot < 3", "side > 0", "side > 1.5 AND lot IN (1, 2)")) {
                SearchOptions reused = SearchOptions.top(10).withFilter(Filter.parse(expression));
                long found = 0;
                for (int i = 1; i <= 300; i++) {
                    float[] query = Samples.vector(-i);
                    SearchOptions fresh = SearchOptions.top(10).withFilter(Filter.parse(expression));
                    List<Long> truth = Samples.ids(index.search(query, reused.withExact()));
                    found += Samples.ids(index.search(query, i % 2 == 0 ? reused : fresh)).stream()
                            .filter(truth::contains)
                            .count();
                }
                assertThat(found / 3000.0).as(expression).isGreaterThanOrEqualTo(0.95);
            }
        }
    }

    /** Gives how many rows pass. */
    private static int assertAgrees(NsgIndex index, Map<Long, Map<String, Object>> rows, RandomFilter filter) {
        List<Long> expected =
                rows.keySet().stream().filter(id -> filter.passes(rows.get(id))).toList();
        assertThat(index.ids(Filter.parse(filter.text())).boxed().toList())
                .as(filter.text())
                .isEqualTo(expected);
        assertThat(index.count(Filter.parse(filter.filter().toString()))).isEqualTo(expected.size());
        Hits all = index.search(VECTOR, SearchOptions.top(9999).withExact().withFilter(filter.filter()));
        assertThat(Samples.ids(all).stream().sorted().toList())
                .as(filter.text())
                .isEqualTo(expected);
        assertThat(Samples.ids(index.search(VECTOR, SearchOptions.top(5).withFilter(filter.filter()))))
                .hasSize(Math.min(5, expected.size()))
                .isSubsetOf(expected);
        return expected.size();
    }
}
