package io.github.nsg4j.langchain4j.example;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.github.nsg4j.langchain4j.NsgEmbeddingStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SemanticSearchTest {
    @Test
    void findsPassagesByMeaningAndFollowsTheFolder(@TempDir Path notes, @TempDir Path folder) throws IOException {
        Files.writeString(notes.resolve("bread.txt"), "\uFEFFKnead the dough and let it rise.\r\n");
        Files.writeString(notes.resolve("space.md"), "Jupiter orbits the Sun once in twelve years.");
        Files.writeString(notes.resolve("empty.txt"), "");
        try (NsgEmbeddingStore store = NsgEmbeddingStore.open(folder)) {
            SemanticSearch search = new SemanticSearch(store);
            assertThat(search.index(notes)).isEqualTo(2);
            assertThat(search.ask("baking").getFirst().embedded().text()).isEqualTo("Knead the dough and let it rise.");
            assertThat(search.ask("planets").getFirst().embedded().text()).startsWith("Jupiter");

            Files.writeString(notes.resolve("space.md"), "café", ISO_8859_1);
            assertThatIOException().isThrownBy(() -> search.index(notes)).withMessageContaining("space.md");
            assertThat(store.size()).isEqualTo(2);

            Files.delete(notes.resolve("space.md"));
            assertThat(search.index(notes)).isEqualTo(1);
            assertThat(store.size()).isEqualTo(1);
        }
    }
}
