package io.github.nsg4j.springai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.ai.document.Document;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.SimpleVectorStore;
import org.springframework.ai.vectorstore.VectorStore;

class StoreTest {
    private static final FixedModel MODEL = FixedModel.ofWords(32);
    private static final FixedModel UNREACHABLE = new FixedModel(_ -> {
        throw new AssertionError("the model was called");
    });

    @TempDir
    Path folder;

    private NsgVectorStore.Builder builder() {
        return NsgVectorStore.builder(MODEL, folder);
    }

    private static Document document(String id, String text) {
        return new Document(id, text, Map.of());
    }

    private static List<Document> search(VectorStore store, String query, int top, double threshold) {
        return store.similaritySearch(SearchRequest.builder()
                .query(query)
                .topK(top)
                .similarityThreshold(threshold)
                .build());
    }

    @Test
    void aGraphGivesTheDocumentsAndScoresOfTheSimpleStore() {
        List<Document> documents = IntStream.range(0, 2_500)
                .mapToObj(i -> document("d" + i, "a" + i % 50 + " b" + i % 7 + " c" + i))
                .toList();
        VectorStore simple = SimpleVectorStore.builder(MODEL).build();
        simple.add(documents);
        try (NsgVectorStore store = builder().recall(1).build()) {
            store.add(documents);
            store.compact();
            for (double threshold : new double[] {0, 0.75}) {
                List<Document> expected = search(simple, "a3 b2", 20, threshold);
                List<Document> found = search(store, "a3 b2", 20, threshold);
                assertThat(found.stream().map(Document::getId).toList())
                        .isNotEmpty()
                        .isEqualTo(expected.stream().map(Document::getId).toList());
                assertThat(found.getLast().getScore())
                        .isCloseTo(expected.getLast().getScore(), within(1e-5));
            }
            assertThat(search(store, "a7 b0 c7", 20, 1)).map(Document::getId).containsExactly("d7");
            assertThat(search(store, "a3", 0, 0)).isEmpty();
            assertThat(search(store, "a3", 3_000, 0)).hasSize(2_500);
        }
    }

    @Test
    void documentsSurviveAReopeningAndAreReplacedById() {
        String text = "crème \"brûlée\"\n😀 and half of one: \ud83d";
        Map<String, Object> nested = Map.of("tags", List.of("a", 1, true), "inner", Map.of("big", 1L << 60));
        // The default strategy's tokeniser asserts that text is whole.
        try (NsgVectorStore store =
                builder().batchingStrategy(documents -> List.of(documents)).build()) {
            store.add(List.of(new Document("one", "old", Map.of("stale", 1)), document("two", "gone")));
            store.add(List.of(new Document("one", text, Map.of("nested", nested, "at", Instant.EPOCH))));
            store.delete(List.of("two", "unknown"));
        }
        try (NsgVectorStore store = NsgVectorStore.builder(UNREACHABLE, folder).build()) {
            assertThat(store.size()).isOne();
        }
        try (NsgVectorStore store = builder().build()) {
            Document found = store.similaritySearch("anything").getFirst();
            assertThat(found.getText()).isEqualTo(text);
            assertThat(found.getMetadata())
                    .containsOnlyKeys("nested", "at", "distance")
                    .containsEntry("nested", nested)
                    .containsEntry("at", "1970-01-01T00:00:00Z");
            assertThat((double) found.getMetadata().get("distance") + found.getScore())
                    .isCloseTo(1, within(1e-9));
        }
    }

    @Test
    void aRefusedDocumentIsNamedAndItsBatchIsDropped() {
        FixedModel model = new FixedModel(text -> text.equals("short") ? new float[] {1} : MODEL.embed(text));
        try (NsgVectorStore store = NsgVectorStore.builder(model, folder).build()) {
            Document good = document("good", "fine");
            assertThatThrownBy(() -> store.add(List.of(good, document("bad", "short"))))
                    .hasMessageContainingAll("'bad'", "32");
            assertThatThrownBy(() -> store.add(List.of(good, new Document("wide", "x", Map.of("k".repeat(300), 1)))))
                    .hasMessageContainingAll("'wide'", "255");
            store.add(List.of(document("later", "fine")));
            assertThat(store.similaritySearch("fine")).map(Document::getId).containsExactly("later");
        }
    }

    @Test
    void aReadOnlyStoreFollowsTheOneWriter() {
        assertThatThrownBy(() -> builder().readOnly(true).build()).isInstanceOf(UncheckedIOException.class);
        try (NsgVectorStore writer = builder().build();
                NsgVectorStore reader = builder()
                        .readOnly(true)
                        .refreshInterval(Duration.ofMillis(10))
                        .build();
                NsgVectorStore unpaid = NsgVectorStore.builder(UNREACHABLE, folder)
                        .readOnly(true)
                        .build()) {
            assertThatThrownBy(() -> builder().build()).hasMessageContaining("writer");
            assertThat(reader.similaritySearch("bread")).isEmpty();
            writer.add(List.of(document("loaf", "bread")));
            await().until(() -> reader.similaritySearch("bread").size() == 1);
            assertThatThrownBy(() -> unpaid.add(List.of(document("bun", "bread"))))
                    .isInstanceOf(UnsupportedOperationException.class);
        }
    }

    @Test
    void anotherProgramsIndexIsLeftAlone() throws IOException {
        try (NsgWriter writer = NsgWriter.create(folder, 32, BuildOptions.of(Metric.COSINE))) {
            writer.add(1, MODEL.embed("row"));
            writer.commit();
        }
        assertThatThrownBy(() -> builder().build()).hasMessageContainingAll(folder.toString(), "not a Spring AI");
    }
}
