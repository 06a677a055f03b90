package io.github.nsg4j.langchain4j;

import static dev.langchain4j.store.embedding.filter.MetadataFilterBuilder.metadataKey;
import static io.github.nsg4j.langchain4j.Samples.embedding;
import static io.github.nsg4j.langchain4j.Samples.ids;
import static io.github.nsg4j.langchain4j.Samples.passing;
import static io.github.nsg4j.langchain4j.Samples.top;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.store.embedding.CosineSimilarity;
import dev.langchain4j.store.embedding.EmbeddingMatch;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.RelevanceScore;
import dev.langchain4j.store.embedding.filter.Filter;
import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NsgEmbeddingStoreTest {
    private static final Filter RED = metadataKey("colour").isEqualTo("red");

    @TempDir
    Path folder;

    private NsgEmbeddingStore store;

    @BeforeEach
    void open() {
        store = NsgEmbeddingStore.open(folder);
    }

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void anEntryComesBackAfterARestartExactlyAsItWasGiven() {
        Metadata metadata = new Metadata()
                .put("int", 1)
                .put("long", 1L)
                .put("float", 1f)
                .put("double", -0.0)
                .put("nan", Double.NaN)
                .put("uuid", new UUID(-1, 2))
                .put("empty", "")
                .put("half \ud83d", "\0 naïve 漢字 \ud83d\ude00");
        TextSegment segment = TextSegment.from("long ".repeat(20_000) + "cut emoji \ud83d", metadata);
        store.add("idé", embedding("a"), segment);
        restart();

        EmbeddingMatch<TextSegment> match = top(store, embedding("a"), 1, null).getFirst();
        assertThat(match.embeddingId()).isEqualTo("idé");
        assertThat(match.embedding()).isEqualTo(embedding("a"));
        assertThat(match.embedded()).isEqualTo(segment);
    }

    @Test
    void theLastEntryUnderAnIdWins() {
        add("red", "a", "b");
        assertThat(passing(store, RED)).containsExactly("a", "b");
        store.addAll(
                List.of("a", "a"), List.of(embedding("x"), embedding("y")), List.of(coloured("red"), coloured("blue")));

        assertThat(store.size()).isEqualTo(2);
        assertThat(passing(store, RED)).containsExactly("b");
        assertThat(passing(store, Filter.not(RED))).containsExactly("a");
    }

    @Test
    void scoresAreLangChain4jsAndTheMinimumIsInclusive() {
        add("red", IntStream.range(0, 50).mapToObj(i -> "entry " + i).toArray(String[]::new));
        Embedding query = embedding("query");
        List<EmbeddingMatch<TextSegment>> all = top(store, query, 50, null);
        assertThat(all).hasSize(50);
        for (int i = 0; i < all.size(); i++) {
            EmbeddingMatch<TextSegment> match = all.get(i);
            double cosine = CosineSimilarity.between(query, match.embedding());
            assertThat(match.score()).isCloseTo(RelevanceScore.fromCosineSimilarity(cosine), within(1e-6));
            assertThat(atLeast(match.score(), query)).isEqualTo(ids(all.subList(0, i + 1)));
            assertThat(atLeast(Math.nextUp(match.score()), query)).isEqualTo(ids(all.subList(0, i)));
            assertThat(atLeast(1, match.embedding())).containsExactly(match.embeddingId());
        }
    }

    @Test
    void aBatchWithOneBadEmbeddingAddsNothing() {
        add("red", "kept");
        float[] holdsNaN = embedding("a").vector();
        holdsNaN[3] = Float.NaN;
        for (float[] bad : List.of(holdsNaN, new float[Samples.DIMENSION], new float[] {1, 2})) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() ->
                            store.addAll(List.of("good", "bad"), List.of(embedding("a"), new Embedding(bad)), null))
                    .withMessageContaining("\"bad\"");
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> store.addAll(List.of(embedding("a")), List.of()))
                .withMessage("there are 1 embeddings, but 0 segments");
        add("red", "later");
        restart();
        assertThat(passing(store, null)).containsExactly("kept", "later");
    }

    @Test
    void anEmptyStoreTakesAnyDimension() {
        Embedding small = new Embedding(new float[] {1, 2});
        assertThatIllegalArgumentException().isThrownBy(() -> store.add(new Embedding(new float[0])));
        store.remove("absent");
        store.removeAll(RED);
        assertThat(passing(store, RED)).isEmpty();
        add("red", "a");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> top(store, small, 1, null))
                .withMessageContaining("2 dimensions");

        store.removeAll();
        store.add("small", small, coloured("red"));
        assertThat(ids(top(store, small, 5, RED))).containsExactly("small");
        restart();
        assertThat(ids(top(store, small, 5, RED))).containsExactly("small");
    }

    @Test
    void anInterruptedWriteLeavesTheStoreUsable() {
        for (String id : List.of("first", "second")) {
            Thread.currentThread().interrupt();
            try {
                assertThatThrownBy(() -> add("red", "lost")).isInstanceOf(UncheckedIOException.class);
            } finally {
                assertThat(Thread.interrupted()).isTrue();
            }
            add("red", id);
        }
        assertThat(passing(store, RED)).containsExactly("first", "second");
    }

    @Test
    void aFolderHasOneStoreEvenWhileEmpty() {
        assertThatThrownBy(() -> NsgEmbeddingStore.open(folder))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining(folder.toString());
    }

    @Test
    void aClosedStoreRefusesWork() {
        store.close();
        assertThatIllegalStateException().isThrownBy(() -> add("red", "a"));
        assertThatIllegalStateException().isThrownBy(() -> passing(store, null));
    }

    @Test
    void anIndexWithAnotherMetricIsRefusedAndLeftAlone(@TempDir Path other) throws IOException {
        try (NsgWriter writer = NsgWriter.create(other, 2, BuildOptions.of(Metric.L2))) {
            writer.commit();
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> NsgEmbeddingStore.open(other))
                .withMessageContaining("L2");
        NsgWriter.open(other).close();
    }

    @Test
    void compactingKeepsEntriesAndFilters() {
        add("red", "a", "b", "c");
        add("blue", "d");
        assertThat(passing(store, RED)).hasSize(3);
        store.remove("b");
        store.compact();
        assertThat(passing(store, RED)).containsExactly("a", "c");
    }

    @Test
    void searchesSeeWholeBatchesWhileOtherThreadsWrite() throws Exception {
        add("red", "a", "b", "c");
        List<Future<?>> writers = new ArrayList<>();
        List<Future<?>> readers = new ArrayList<>();
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (String name : List.of("x", "y")) {
                writers.add(threads.submit(() -> {
                    for (int i = 0; i < 25; i++) {
                        add("red", "a", "b", "c");
                        add(name, name + i);
                        assertThat(passing(store, metadataKey("colour").isEqualTo(name)))
                                .hasSize(i + 1);
                    }
                }));
            }
            for (int i = 0; i < 2; i++) {
                readers.add(threads.submit(() -> {
                    while (!writers.stream().allMatch(Future::isDone)) {
                        assertThat(passing(store, RED)).containsExactly("a", "b", "c");
                    }
                }));
            }
        }
        writers.addAll(readers);
        for (Future<?> task : writers) {
            task.get();
        }
        assertThat(store.size()).isEqualTo(53);
    }

    @Test
    void aReadOnlyStoreFollowsTheWriterAndRefusesChanges(@TempDir Path empty) {
        try (NsgEmbeddingStore prompt = NsgEmbeddingStore.openReadOnly(folder, 0.95, Duration.ZERO);
                NsgEmbeddingStore patient = NsgEmbeddingStore.openReadOnly(folder, 0.95, Duration.ofDays(1))) {
            assertThat(passing(prompt, RED)).isEmpty();
            add("red", "a", "b");
            assertThat(passing(prompt, RED)).containsExactly("a", "b");
            add("blue", "a");
            assertThat(passing(prompt, RED)).containsExactly("b");
            assertThat(patient.size()).isZero();
            assertThatThrownBy(prompt::removeAll).isInstanceOf(UnsupportedOperationException.class);
            assertThatThrownBy(() -> prompt.add(embedding("c"))).hasMessageContaining("read-only");
        }
        assertThatThrownBy(() -> NsgEmbeddingStore.openReadOnly(empty)).hasMessageContaining(empty.toString());
        assertThat(empty).isEmptyDirectory();
    }

    @Test
    void anAsynchronousSearchHandsOverItsMatchesOrItsFailure() {
        add("red", "a");
        assertThat(store.searchAsync(new EmbeddingSearchRequest(embedding("a"), 1, 0.0, RED)))
                .isCompletedWithValueMatching(result -> ids(result.matches()).equals(List.of("a")));
        assertThat(store.searchAsync(new EmbeddingSearchRequest(new Embedding(new float[2]), 1, 0.0, null)))
                .isCompletedExceptionally();
    }

    @Test
    void metadataIsInTheEnginesAttributesAndMoreKeysThanThoseHoldStillFilter() throws IOException {
        add("red", "a");
        Metadata wide = new Metadata().put("colour", "red");
        IntStream.range(0, 5000).forEach(i -> wide.put("key " + i, i));
        store.add("wide", embedding("wide"), TextSegment.from("text", wide));
        assertThat(passing(store, RED)).containsExactly("a", "wide");
        assertThat(passing(store, metadataKey("key 4999").isEqualTo(4999))).containsExactly("wide");
        try (NsgIndex index = NsgIndex.open(folder)) {
            assertThat(index.attributes(0)).isEqualTo(Map.of("metadata", "indexed", "text.colour", "red"));
        }
    }

    /** Version 0.1.0 wrote "a" with these values and a colour, "b" with another colour, "bare", and a removed entry. */
    @Test
    void aStoreOfTheFirstReleaseOpensWithAllItsMetadata(@TempDir Path copy) throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/store-0.1.0"))) {
            for (Path file : files.toList()) {
                Files.copy(file, copy.resolve(file.getFileName()));
            }
        }
        Metadata metadata = new Metadata()
                .put("colour", "red")
                .put("int", 1)
                .put("long", 1L << 60)
                .put("float", 0.1f)
                .put("double", 2.5)
                .put("uuid", new UUID(1, 2));
        for (boolean readOnly : new boolean[] {true, false, true}) {
            try (NsgEmbeddingStore old =
                    readOnly ? NsgEmbeddingStore.openReadOnly(copy) : NsgEmbeddingStore.open(copy)) {
                assertThat(passing(old, null)).containsExactly("a", "b", "bare");
                assertThat(passing(old, Filter.not(RED))).containsExactly("b");
                assertThat(top(
                                old,
                                embedding("a"),
                                5,
                                RED.and(metadataKey("float").isEqualTo(0.1))))
                        .singleElement()
                        .returns(TextSegment.from("text of a", metadata), EmbeddingMatch::embedded)
                        .returns(embedding("a"), EmbeddingMatch::embedding);
            }
        }
        try (NsgIndex index = NsgIndex.open(copy)) {
            assertThat(index.attributes(0))
                    .containsEntry("whole.long", 1L << 60)
                    .hasSize(7);
        }
    }

    private void restart() {
        close();
        open();
    }

    private void add(String colour, String... names) {
        List<String> ids = List.of(names);
        store.addAll(
                ids,
                ids.stream().map(Samples::embedding).toList(),
                ids.stream().map(_ -> coloured(colour)).toList());
    }

    private List<String> atLeast(double minScore, Embedding query) {
        return ids(store.search(new EmbeddingSearchRequest(query, 100, minScore, null))
                .matches());
    }

    private static TextSegment coloured(String colour) {
        return TextSegment.from("text", Metadata.from("colour", colour));
    }
}
