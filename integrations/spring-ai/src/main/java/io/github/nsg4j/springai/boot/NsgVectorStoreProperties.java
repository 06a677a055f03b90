package io.github.nsg4j.springai.boot;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The store's settings. One that is absent keeps the default of the store's builder.
 *
 * @param folder Folder that holds the store. Required.
 * @param readOnly Whether to only search, beside a writer in another process.
 * @param recall Mean share of the true best documents that searches aim at. By default 0.95.
 * @param refreshInterval How often to look for changes by another process. By default each second.
 * @param dimensions Length of a new store's embeddings. By default the embedding model is asked.
 */
@ConfigurationProperties(NsgVectorStoreProperties.PREFIX)
public record NsgVectorStoreProperties(
        // Spring would look for a Path on the class path first.
        @Nullable String folder,
        boolean readOnly,
        @Nullable Double recall,
        @Nullable Duration refreshInterval,
        @Nullable Integer dimensions) {
    static final String PREFIX = "spring.ai.vectorstore.nsg4j";
}
