package io.github.nsg4j.springai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.ai.document.Document;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.SimpleVectorStore;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.ai.vectorstore.filter.Filter.Expression;
import org.springframework.ai.vectorstore.filter.FilterExpressionBuilder;
import org.springframework.ai.vectorstore.filter.FilterExpressionBuilder.Op;
import org.springframework.ai.vectorstore.filter.FilterExpressionTextParser;

class FilterTest {
    private static final FixedModel MODEL = FixedModel.ofWords(8);
    private static final FilterExpressionBuilder WHERE = new FilterExpressionBuilder();
    private static final List<Object> NUMBERS = List.of(-1, 0, 1L, 1.0, 1.5, 2.25f, 7);
    private static final List<Object> WORDS = List.of("", "a", "A", "ab", "it's", "é");

    private final Random random = new Random(1);
    private NsgVectorStore store;

    @BeforeEach
    void open(@TempDir Path folder) {
        store = NsgVectorStore.builder(MODEL, folder).build();
    }

    @AfterEach
    void close() {
        store.close();
    }

    private static String passing(VectorStore store, Expression filter) {
        SearchRequest request = SearchRequest.builder()
                .query("same")
                .topK(1_000)
                .filterExpression(filter)
                .build();
        return store.similaritySearch(request).stream()
                .map(Document::getId)
                .sorted()
                .collect(Collectors.joining(" "));
    }

    private String passing(String filter) {
        return passing(store, new FilterExpressionTextParser().parse(filter));
    }

    @Test
    void randomFiltersPassWhatTheyPassInTheSimpleStore() {
        VectorStore simple = SimpleVectorStore.builder(MODEL).build();
        for (int batch = 0; batch < 3; batch++) {
            List<Document> documents = IntStream.range(0, 40)
                    .mapToObj(_ -> new Document("same", randomMetadata()))
                    .toList();
            simple.add(documents);
            store.add(documents);
            for (int trial = 0; trial < 150; trial++) {
                Expression filter = randomFilter(3).build();
                assertThat(passing(store, filter)).as("%s", filter).isEqualTo(passing(simple, filter));
            }
            Expression doomed =
                    WHERE.and(WHERE.eq("word", pick(WORDS)), randomFilter(1)).build();
            simple.delete(List.of(passing(simple, doomed).split(" ", -1)));
            store.delete(doomed);
        }
    }

    private Map<String, Object> randomMetadata() {
        Map<String, Object> metadata =
                new HashMap<>(Map.of("number", pick(NUMBERS), "word", pick(WORDS), "flag", random.nextBoolean()));
        metadata.keySet().removeIf(_ -> random.nextInt(4) == 0);
        return metadata;
    }

    private Op randomFilter(int depth) {
        String key = (String) pick(List.of("number", "word", "flag", "unknown"));
        List<Object> values = key.equals("number") ? NUMBERS : key.equals("flag") ? List.of(true, false) : WORDS;
        return switch (random.nextInt(depth == 0 ? 10 : 20)) {
            case 0 -> WHERE.eq(key, pick(values));
            case 1 -> WHERE.ne(key, pick(values));
            case 2 -> WHERE.in(key, pick(values), pick(values));
            case 3 -> WHERE.nin(key, pick(values), pick(values));
            case 4 -> WHERE.gt(key, pick(values));
            case 5 -> WHERE.gte(key, pick(values));
            // The simple store takes a missing value to be less than any other.
            case 6 -> WHERE.and(WHERE.lt(key, pick(values)), WHERE.isNotNull(key));
            case 7 -> WHERE.and(WHERE.lte(key, pick(values)), WHERE.isNotNull(key));
            case 8 -> WHERE.isNull(key);
            case 9 -> WHERE.isNotNull(key);
            case 10, 11, 12 -> WHERE.and(randomFilter(depth - 1), randomFilter(depth - 1));
            case 13, 14, 15 -> WHERE.or(randomFilter(depth - 1), randomFilter(depth - 1));
            default -> WHERE.not(WHERE.group(randomFilter(depth - 1)));
        };
    }

    private Object pick(List<Object> values) {
        return values.get(random.nextInt(values.size()));
    }

    @Test
    void listsNestedKeysAndMixedTypes() {
        assertThat(passing("v != 1")).isEmpty();
        store.add(List.of(
                new Document("list", "same", Map.of("v", List.of("x", 2))),
                new Document("text", "same", Map.of("v", "2", "a key", DayOfWeek.MONDAY)),
                new Document("big", "same", Map.of("v", (1L << 60) + 1)),
                new Document("nested", "same", Map.of("author", Map.of("name", "Ann' OR 1=1")))));
        assertThat(passing("v == 2")).isEqualTo("list");
        assertThat(passing("v in ['2', 'x']")).isEqualTo("list text");
        assertThat(passing("v != 'x'")).isEqualTo("big nested text");
        assertThat(passing("v < 3")).isEqualTo("list");
        assertThat(passing("'a key' == 'MONDAY'")).isEqualTo("text");
        assertThat(passing(store, WHERE.eq("a key", DayOfWeek.MONDAY).build())).isEqualTo("text");
        assertThat(passing(store, WHERE.eq("v", 1L << 60).build())).isEmpty();
        assertThat(passing(store, WHERE.eq("v", (1L << 60) + 1).build())).isEqualTo("big");
        assertThat(passing(store, WHERE.eq("author.name", "Ann' OR 1=1").build()))
                .isEqualTo("nested");
        assertThatThrownBy(() -> passing(store, WHERE.eq("v", Map.of()).build()))
                .hasMessageContaining("'v' cannot be compared");
        assertThatThrownBy(() -> passing(store, WHERE.lt("v", List.of()).build()))
                .hasMessageContaining("not a list");
    }

    @Test
    void timesCompareAsTimesHoweverTheyAreSpelt() {
        Instant noon = Instant.parse("2024-05-31T12:00:00Z");
        store.add(List.of(
                new Document("noon", "same", Map.of("at", Date.from(noon))),
                new Document("after", "same", Map.of("at", noon.plusMillis(500))),
                new Document("before", "same", Map.of("at", "2024-05-31T13:00:00+02:00"))));
        assertThat(passing(store, WHERE.eq("at", noon).build())).isEqualTo("noon");
        assertThat(passing(store, WHERE.gt("at", Date.from(noon)).build())).isEqualTo("after");
        assertThat(passing(store, WHERE.lt("at", noon).build())).isEqualTo("before");
    }
}
