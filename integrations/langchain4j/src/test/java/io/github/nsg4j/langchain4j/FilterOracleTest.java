package io.github.nsg4j.langchain4j;

import static dev.langchain4j.store.embedding.filter.MetadataFilterBuilder.metadataKey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.store.embedding.EmbeddingStore;
import dev.langchain4j.store.embedding.filter.Filter;
import dev.langchain4j.store.embedding.filter.comparison.ContainsString;
import dev.langchain4j.store.embedding.filter.comparison.IsEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsGreaterThan;
import dev.langchain4j.store.embedding.filter.comparison.IsGreaterThanOrEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsIn;
import dev.langchain4j.store.embedding.filter.comparison.IsLessThan;
import dev.langchain4j.store.embedding.filter.comparison.IsLessThanOrEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsNotEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsNotIn;
import dev.langchain4j.store.embedding.inmemory.InMemoryEmbeddingStore;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Filters must pass the rows that they pass in LangChain4j's in-memory store, and fail where they fail there. */
class FilterOracleTest {
    private static final UUID SOME_UUID = new UUID(0xabcdefL, -1);
    private static final List<Comparable<?>> NUMBERS = List.of(
            0,
            -0.0,
            0.0,
            -0.0f,
            1,
            1L,
            1.0f,
            1.0,
            -7,
            0.1f,
            0.1,
            (double) 0.1f,
            1e30f,
            1e30,
            0x1p53,
            1L << 53,
            (1L << 53) + 1,
            0x1p62,
            1L << 62,
            Long.MIN_VALUE,
            Double.MIN_VALUE);
    private static final List<Comparable<?>> TEXTS =
            List.of("", "a", "A", "ab", "b", "1", "é", "\uffff", "\ud83d\ude00", "\ud83d");
    private static final List<Comparable<?>> UUIDS = List.of(SOME_UUID, new UUID(-1, 0), new UUID(1, 1));
    private static final Map<String, List<Comparable<?>>> VALUES = Map.of(
            "number", NUMBERS,
            "text", TEXTS,
            "uuid", UUIDS,
            "uuid or its text",
                    List.of(
                            SOME_UUID,
                            SOME_UUID.toString(),
                            SOME_UUID.toString().toUpperCase(Locale.ROOT)),
            "mixed", List.of(1, 2.5, "a", SOME_UUID, Double.NaN, Float.POSITIVE_INFINITY));
    private static final List<String> KEYS = VALUES.keySet().stream().sorted().toList();

    private final InMemoryEmbeddingStore<TextSegment> oracle = new InMemoryEmbeddingStore<>();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void randomFiltersAgreeThroughAdditionsRemovalsAndRestarts(int seed) {
        Random random = new Random(seed);
        List<Filter> repeated =
                Stream.generate(() -> filter(random, 2)).limit(10).toList();
        int errors = 0;
        int partial = 0;
        for (int run = 0; run < 2; run++) {
            try (NsgEmbeddingStore store = NsgEmbeddingStore.open(folder)) {
                for (int step = 0; step < 15; step++) {
                    change(store, random);
                    assertThat(store.size()).isEqualTo(oracle.size());
                    for (int i = 0; i < 100; i++) {
                        Filter filter = i < repeated.size() ? repeated.get(i) : filter(random, 3);
                        Optional<List<String>> expected = outcome(oracle, filter);
                        assertThat(outcome(store, filter)).as("%s", filter).isEqualTo(expected);
                        errors += expected.isEmpty() ? 1 : 0;
                        partial += expected.orElse(List.of()).isEmpty() ? 0 : 1;
                    }
                }
            }
        }
        assertThat(errors).as("filters that fail").isGreaterThan(100);
        assertThat(partial).as("filters that pass rows").isGreaterThan(1000);
    }

    @Test
    void aSubclassKeepsItsOwnTest() {
        Filter opposite = new IsEqualTo("n", 1) {
            @Override
            public boolean test(Object metadata) {
                return !super.test(metadata);
            }
        };
        try (NsgEmbeddingStore store = NsgEmbeddingStore.open(folder)) {
            store.add("one", Samples.embedding("1"), TextSegment.from("1", new Metadata().put("n", 1)));
            store.add("two", Samples.embedding("2"), TextSegment.from("2", new Metadata().put("n", 2)));
            assertThat(Samples.passing(store, new IsEqualTo("n", 1))).containsExactly("one");
            assertThat(Samples.passing(store, opposite)).containsExactly("two");
        }
    }

    @Test
    void searchesOfAGraphReachTheirRecallUnderEachFilter() {
        Random random = new Random(4);
        List<String> ids = IntStream.range(0, 6000).mapToObj(Integer::toString).toList();
        List<Embedding> embeddings =
                ids.stream().map(_ -> Samples.embedding(random)).toList();
        List<TextSegment> segments = ids.stream()
                .map(id -> TextSegment.from(id, new Metadata().put("share", random.nextDouble())))
                .toList();
        oracle.addAll(ids, embeddings, segments);
        try (NsgEmbeddingStore store = NsgEmbeddingStore.open(folder)) {
            store.addAll(ids, embeddings, segments);
            for (double share : new double[] {1, 0.5, 0.1, 0.01}) {
                Filter filter = share == 1 ? null : metadataKey("share").isLessThan(share);
                int found = 0;
                for (int i = 0; i < 100; i++) {
                    Embedding query = Samples.embedding(random);
                    List<String> truth = Samples.ids(Samples.top(oracle, query, 10, filter));
                    for (var match : Samples.top(store, query, 10, filter)) {
                        assertThat(match.embedded().metadata().getDouble("share"))
                                .isLessThan(share);
                        found += truth.contains(match.embeddingId()) ? 1 : 0;
                    }
                }
                assertThat(found).as("of 1,000, with a share of %s", share).isGreaterThanOrEqualTo(950);
            }
        }
    }

    private void change(NsgEmbeddingStore store, Random random) {
        List<String> ids = random.ints(1 + random.nextInt(60), 0, 150)
                .distinct()
                .mapToObj(Integer::toString)
                .toList();
        Filter filter = filter(random, 2).and(filter(random, 1));
        int choice = random.nextInt(5);
        if (choice == 0) {
            oracle.removeAll(ids);
            store.removeAll(ids);
        } else if (choice == 1 && outcome(oracle, filter).isPresent()) {
            oracle.removeAll(filter);
            store.removeAll(filter);
        } else {
            List<Embedding> embeddings =
                    ids.stream().map(_ -> Samples.embedding(random)).toList();
            List<TextSegment> segments = new ArrayList<>();
            ids.forEach(id -> segments.add(random.nextInt(10) == 0 ? null : TextSegment.from(id, metadata(random))));
            oracle.removeAll(ids);
            oracle.addAll(ids, embeddings, segments);
            store.addAll(ids, embeddings, segments);
        }
    }

    /** Empty if the filter meets a value that it cannot compare. */
    private static Optional<List<String>> outcome(EmbeddingStore<TextSegment> store, Filter filter) {
        try {
            return Optional.of(Samples.passing(store, filter));
        } catch (IllegalArgumentException | ClassCastException e) {
            return Optional.empty();
        }
    }

    private static Metadata metadata(Random random) {
        Map<String, Object> entries = new HashMap<>();
        for (String key : KEYS) {
            if (random.nextInt(key.equals("mixed") ? 40 : 2) == 0) {
                entries.put(key, value(key, random));
            }
        }
        return new Metadata(entries);
    }

    private static Filter filter(Random random, int depth) {
        return switch (depth == 0 ? -1 : random.nextInt(5)) {
            case 0 -> filter(random, depth - 1).and(filter(random, depth - 1));
            case 1 -> filter(random, depth - 1).or(filter(random, depth - 1));
            case 2 -> Filter.not(filter(random, depth - 1));
            default -> comparison(random);
        };
    }

    private static Filter comparison(Random random) {
        String key = pick(KEYS, random);
        Comparable<?> value = pivot(random.nextInt(30) == 0 ? pick(KEYS, random) : key, random);
        List<Comparable<?>> values = List.of(value, pivot(key, random), pivot(key, random));
        return pick(
                List.<Filter>of(
                        new IsEqualTo(key, value),
                        new IsNotEqualTo(key, value),
                        new IsLessThan(key, value),
                        new IsLessThanOrEqualTo(key, value),
                        new IsGreaterThan(key, value),
                        new IsGreaterThanOrEqualTo(key, value),
                        new IsIn(key, values),
                        new IsNotIn(key, values),
                        new ContainsString(random.nextInt(5) == 0 ? key : "text", (String) pick(TEXTS, random)),
                        new IsNotEqualTo("unused", value),
                        metadata -> ((Metadata) metadata).containsKey(key)),
                random);
    }

    /** Filters refuse numbers that are not finite, and take some that metadata cannot hold. */
    private static Comparable<?> pivot(String key, Random random) {
        Comparable<?> value = value(key, random);
        return value instanceof Number number && (!Double.isFinite(number.doubleValue()) || random.nextInt(10) == 0)
                ? new BigDecimal(pick(List.of("1e400", "-1e400", "0.10000000000000000001", "-0.5", "1"), random))
                : value;
    }

    private static Comparable<?> value(String key, Random random) {
        return pick(VALUES.get(key), random);
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
