package io.github.nsg4j.langchain4j;

import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.store.embedding.EmbeddingStore;
import dev.langchain4j.store.embedding.EmbeddingStoreWithFilteringIT;
import dev.langchain4j.store.embedding.EmbeddingStoreWithRemovalIT;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

/** LangChain4j's own suites for a store, each test on a new folder. */
class LangChain4jSuitesTest {
    private NsgEmbeddingStore store;

    @BeforeEach
    void open(@TempDir Path folder) {
        store = NsgEmbeddingStore.open(folder);
    }

    @AfterEach
    void close() {
        store.close();
    }

    @Nested
    class Filtering extends EmbeddingStoreWithFilteringIT {
        @Override
        protected EmbeddingStore<TextSegment> embeddingStore() {
            return store;
        }

        @Override
        protected EmbeddingModel embeddingModel() {
            return Samples.MODEL;
        }

        @Override
        protected boolean supportsContains() {
            return true;
        }
    }

    @Nested
    class Removal extends EmbeddingStoreWithRemovalIT {
        @Override
        protected EmbeddingModel embeddingModel() {
            return Samples.MODEL;
        }

        @Override
        protected EmbeddingStore<TextSegment> embeddingStore() {
            return store;
        }
    }
}
