package io.github.nsg4j.springai.boot;

import io.github.nsg4j.springai.NsgVectorStore;
import io.micrometer.observation.ObservationRegistry;
import java.nio.file.Path;
import java.util.Optional;
import org.springframework.ai.embedding.BatchingStrategy;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.vectorstore.SpringAIVectorStoreTypes;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.ai.vectorstore.observation.VectorStoreObservationConvention;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.context.annotation.Bean;

/** Gives an application an {@link NsgVectorStore}, unless it has a vector store or asks for another type. */
@AutoConfiguration
@ConditionalOnProperty(name = SpringAIVectorStoreTypes.TYPE, havingValue = NsgVectorStore.NAME, matchIfMissing = true)
@ConditionalOnMissingBean(VectorStore.class)
@EnableConfigurationProperties(NsgVectorStoreProperties.class)
public final class NsgVectorStoreAutoConfiguration {
    NsgVectorStoreAutoConfiguration() {}

    @Bean
    NsgVectorStore nsgVectorStore(
            EmbeddingModel model,
            NsgVectorStoreProperties properties,
            ObjectProvider<ObservationRegistry> observations,
            ObjectProvider<VectorStoreObservationConvention> convention,
            ObjectProvider<BatchingStrategy> batching) {
        String folder = properties.folder();
        if (folder == null || folder.isBlank()) {
            throw new InvalidConfigurationPropertyValueException(
                    NsgVectorStoreProperties.PREFIX + ".folder",
                    folder,
                    "Name the folder that holds the vector store.");
        }
        NsgVectorStore.Builder builder =
                NsgVectorStore.builder(model, Path.of(folder)).readOnly(properties.readOnly());
        Optional.ofNullable(properties.recall()).ifPresent(builder::recall);
        Optional.ofNullable(properties.refreshInterval()).ifPresent(builder::refreshInterval);
        Optional.ofNullable(properties.dimensions()).ifPresent(builder::dimensions);
        observations.ifUnique(builder::observationRegistry);
        convention.ifUnique(builder::customObservationConvention);
        batching.ifUnique(builder::batchingStrategy);
        return builder.build();
    }
}
