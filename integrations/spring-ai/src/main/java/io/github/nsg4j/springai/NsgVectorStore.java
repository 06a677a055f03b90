package io.github.nsg4j.springai;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Filter;
import io.github.nsg4j.Hits;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;
import org.springframework.ai.document.Document;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.embedding.EmbeddingOptions;
import org.springframework.ai.observation.conventions.VectorStoreSimilarityMetric;
import org.springframework.ai.vectorstore.AbstractVectorStoreBuilder;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.filter.Filter.Expression;
import org.springframework.ai.vectorstore.observation.AbstractObservationVectorStore;
import org.springframework.ai.vectorstore.observation.VectorStoreObservationContext;
import org.springframework.util.ConcurrentLruCache;

/**
 * A Spring AI vector store kept in a folder. A document's score is its cosine with the query. One instance serves any
 * number of threads. Only one may write to a folder, and any number of {@linkplain Builder#readOnly read-only} ones,
 * in any process, may follow it.
 *
 * <p>Each call that adds or deletes is one commit: all of it or none, durable and searchable on return. A failed file
 * operation is an {@link UncheckedIOException}.
 */
public final class NsgVectorStore extends AbstractObservationVectorStore implements AutoCloseable {
    /** The store's name in observations, and in the property {@code spring.ai.vectorstore.type}. */
    public static final String NAME = "nsg4j";

    /** Rounding can move a distance this far, which must not keep a threshold of 1 from finding a duplicate. */
    private static final float ROUNDING = 1e-6f;

    private static final int RECENT_FILTERS = 64;

    private final StoreFolder folder;
    private final double recall;

    /** A filter remembers its rows, so an equal one that was used before is worth more than a new one. */
    private final ConcurrentLruCache<Filter, Filter> recentFilters =
            new ConcurrentLruCache<>(RECENT_FILTERS, filter -> filter);

    private NsgVectorStore(Builder builder, StoreFolder folder) {
        super(builder);
        this.folder = folder;
        this.recall = builder.recall;
    }

    /** Starts to describe the store in a folder. Unless it is read-only, building it makes both if need be. */
    public static Builder builder(EmbeddingModel embeddingModel, Path folder) {
        return new Builder(embeddingModel, folder);
    }

    /** Adds the documents, replacing any with the same id. If one is refused, the message names it and none is added. */
    @Override
    public void doAdd(List<Document> documents) {
        // A read-only store refuses before the model is paid for.
        var _ = folder.writer();
        if (documents.isEmpty()) {
            return;
        }
        Iterator<float[]> embeddings = embeddingModel
                .embed(documents, EmbeddingOptions.builder().build(), batchingStrategy)
                .iterator();
        folder.commit(writer -> {
            for (Document document : documents) {
                try {
                    writer.add(StoredDocument.row(document, embeddings.next()));
                } catch (IllegalArgumentException e) {
                    throw new IllegalArgumentException("the document '" + document.getId() + "': " + e.getMessage(), e);
                }
            }
        });
    }

    /** Deletes the documents with these ids. An unknown id is ignored. */
    @Override
    public void doDelete(List<String> ids) {
        folder.commit(writer -> {
            for (String id : ids) {
                writer.delete(id);
            }
        });
    }

    @Override
    protected void doDelete(Expression expression) {
        folder.commit(writer ->
                writer.delete(new FilterTranslator(writer.attributeTypes().keySet()).translate(expression)));
    }

    /** The best documents, best first. A threshold of 0 accepts all, even those with a negative cosine. */
    @Override
    public List<Document> doSimilaritySearch(SearchRequest request) {
        if (request.getTopK() == 0) {
            return new ArrayList<>();
        }
        SearchOptions options = SearchOptions.top(request.getTopK())
                .withRecall(recall)
                .withKeys()
                .withPayloads();
        if (request.getSimilarityThreshold() > SearchRequest.SIMILARITY_THRESHOLD_ACCEPT_ALL) {
            options = options.withMaxDistance((float) (1 - request.getSimilarityThreshold()) + ROUNDING);
        }
        float[] query = embeddingModel.embed(request.getQuery());
        Expression expression = request.getFilterExpression();
        if (expression == null) {
            return documents(folder.index.search(query, options));
        }
        // A later commit may have attributes that the translation would have had to name.
        try (NsgIndex commit = folder.index.snapshot()) {
            Filter filter = new FilterTranslator(commit.attributeTypes().keySet()).translate(expression);
            return documents(commit.search(query, options.withFilter(recentFilters.get(filter))));
        }
    }

    private List<Document> documents(Hits hits) {
        List<Document> documents = new ArrayList<>(hits.size());
        for (int i = 0; i < hits.size(); i++) {
            String id = hits.key(i).orElse(null);
            byte[] payload = hits.payload(i);
            if (id == null || payload.length == 0) {
                throw new IllegalStateException(
                        "row " + hits.id(i) + " in " + folder.path + " is not a document: another program wrote it");
            }
            documents.add(StoredDocument.found(id, payload, hits.distance(i)));
        }
        return documents;
    }

    @Override
    public VectorStoreObservationContext.Builder createObservationContextBuilder(String operation) {
        return VectorStoreObservationContext.builder(NAME, operation)
                .collectionName(folder.path.toString())
                .dimensions(folder.index.dimension())
                .similarityMetric(VectorStoreSimilarityMetric.COSINE.value());
    }

    /** The number of documents. */
    public long size() {
        return folder.index.size();
    }

    /** Rebuilds the index as one graph without deleted documents, for the fastest searches. They go on meanwhile. */
    public void compact() {
        folder.commit(writer -> writer.compact());
    }

    /** Waits for background merges, then gives up the folder. Nothing is lost if it is never called. */
    @Override
    public void close() {
        try {
            folder.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The settings of a store. */
    public static final class Builder extends AbstractVectorStoreBuilder<Builder> {
        private final Path folder;
        private IntSupplier dimensions;
        private double recall = SearchOptions.top(1).recall();
        private boolean readOnly;
        private Duration refreshInterval = Duration.ofSeconds(1);
        private UnaryOperator<BuildOptions> buildOptions = UnaryOperator.identity();

        private Builder(EmbeddingModel embeddingModel, Path folder) {
            super(embeddingModel);
            this.folder = Objects.requireNonNull(folder, "folder");
            dimensions = embeddingModel::dimensions;
        }

        /** The length of a new store's embeddings. By default the model is asked, once, when the store is made. */
        public Builder dimensions(int dimensions) {
            this.dimensions = () -> dimensions;
            return this;
        }

        /** The mean share of the true best documents that searches aim at: 0.95 by default, and 1 for exact. */
        public Builder recall(double recall) {
            this.recall = SearchOptions.top(1).withRecall(recall).recall();
            return this;
        }

        /** Only searches a store that exists. Changing it then throws {@link UnsupportedOperationException}. */
        public Builder readOnly(boolean readOnly) {
            this.readOnly = readOnly;
            return this;
        }

        /** How often to look for commits that another process or a background merge made: each second by default. */
        public Builder refreshInterval(Duration interval) {
            if (!interval.isPositive()) {
                throw new IllegalArgumentException("the refresh interval must be positive, not " + interval);
            }
            refreshInterval = interval;
            return this;
        }

        /** Adjusts the engine's options, as in {@code options -> options.withThreads(2)}. */
        public Builder buildOptions(UnaryOperator<BuildOptions> adjust) {
            buildOptions = Objects.requireNonNull(adjust, "adjust");
            return this;
        }

        /** Opens the store, which the caller closes. */
        @Override
        public NsgVectorStore build() {
            try {
                if (!readOnly) {
                    StoreFolder.createIfAbsent(folder, dimensions, buildOptions);
                }
                return new NsgVectorStore(this, new StoreFolder(folder, readOnly, buildOptions, refreshInterval));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
