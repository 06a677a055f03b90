package io.github.nsg4j.springai;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.ai.test.vectorstore.BaseVectorStoreTests;
import org.springframework.ai.vectorstore.VectorStore;

/** Spring AI's own tests of a store. */
class SpringAiSuiteTest extends BaseVectorStoreTests {
    @TempDir
    Path folder;

    @Override
    protected void executeTest(Consumer<VectorStore> test) {
        try (NsgVectorStore store =
                NsgVectorStore.builder(FixedModel.ofWords(32), folder).build()) {
            test.accept(store);
        }
    }
}
