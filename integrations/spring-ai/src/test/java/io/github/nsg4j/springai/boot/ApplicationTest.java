package io.github.nsg4j.springai.boot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nsg4j.springai.FixedModel;
import io.github.nsg4j.springai.NsgVectorStore;
import io.micrometer.observation.tck.TestObservationRegistry;
import io.micrometer.observation.tck.TestObservationRegistryAssert;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.ai.document.Document;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.SimpleVectorStore;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.boot.Banner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;

/** Starts a real Boot application, which finds the auto-configuration on its class path. */
class ApplicationTest {
    private static final String PREFIX = "spring.ai.vectorstore.nsg4j.";

    @TempDir
    Path folder;

    @EnableAutoConfiguration
    static class Application {
        @Bean
        EmbeddingModel model() {
            return FixedModel.ofWords(64);
        }

        @Bean
        TestObservationRegistry observations() {
            return TestObservationRegistry.create();
        }
    }

    static class OwnStore {
        @Bean
        VectorStore own(EmbeddingModel model) {
            return SimpleVectorStore.builder(model).build();
        }
    }

    private static SpringApplicationBuilder application(String... properties) {
        return new SpringApplicationBuilder(Application.class)
                .web(WebApplicationType.NONE)
                .bannerMode(Banner.Mode.OFF)
                .properties("logging.level.root=off")
                .properties(properties);
    }

    private SpringApplicationBuilder withFolder(String... properties) {
        return application(properties).properties(Map.of(PREFIX + "folder", folder.toString()));
    }

    @Test
    void documentsOutliveTheApplication() {
        try (ConfigurableApplicationContext first =
                withFolder(PREFIX + "recall=0.99").run()) {
            first.getBean(VectorStore.class)
                    .add(List.of(
                            new Document("old", "how to bake bread", Map.of("year", 1999)),
                            new Document("new", "bake bread in a pan", Map.of("year", 2024)),
                            new Document("bike", "mend a flat tyre", Map.of("year", 2024))));
        }
        try (ConfigurableApplicationContext writer = withFolder().run();
                ConfigurableApplicationContext reader = withFolder(
                                PREFIX + "read-only=true", PREFIX + "refresh-interval=50ms")
                        .run()) {
            SearchRequest request = SearchRequest.builder()
                    .query("how to bake bread")
                    .topK(1)
                    .filterExpression("year > 2020")
                    .build();
            assertThat(reader.getBean(VectorStore.class).similaritySearch(request))
                    .map(Document::getId)
                    .containsExactly("new");
            assertThat(writer.getBean(NsgVectorStore.class).size()).isEqualTo(3);
            TestObservationRegistryAssert.assertThat(reader.getBean(TestObservationRegistry.class))
                    .hasSingleObservationThat()
                    .hasContextualNameEqualTo("nsg4j query")
                    .hasHighCardinalityKeyValue("db.vector.dimension_count", "64");
        }
    }

    @Test
    void badSettingsAreNamed() {
        assertThatThrownBy(() -> application().run()).rootCause().hasMessageContaining(PREFIX + "folder");
        assertThatThrownBy(() -> withFolder(PREFIX + "recall=2").run())
                .rootCause()
                .hasMessageContaining("recall");
        assertThatThrownBy(() -> withFolder(PREFIX + "dimensions=0").run())
                .rootCause()
                .hasMessageContaining("dimension");
    }

    @Test
    void itGivesWayToAnotherStore() {
        try (ConfigurableApplicationContext own =
                        application().sources(OwnStore.class).run();
                ConfigurableApplicationContext other =
                        application("spring.ai.vectorstore.type=pgvector").run()) {
            assertThat(own.getBean(VectorStore.class)).isInstanceOf(SimpleVectorStore.class);
            assertThat(other.getBeansOfType(VectorStore.class)).isEmpty();
        }
    }
}
