package io.github.nsg4j.langchain4j;

import static dev.langchain4j.internal.ValidationUtils.ensureNotBlank;
import static dev.langchain4j.internal.ValidationUtils.ensureNotEmpty;
import static dev.langchain4j.internal.ValidationUtils.ensureNotNull;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.EmbeddingSearchResult;
import dev.langchain4j.store.embedding.EmbeddingStore;
import dev.langchain4j.store.embedding.filter.Filter;
import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.SearchOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A LangChain4j embedding store kept in a folder, compared by cosine. One instance serves any number of threads, and
 * only one may have a folder open.
 *
 * <p>Each call that adds or removes is one commit: all of it or none, durable and searchable on return. So add in
 * batches. Adding under an id that is taken replaces that entry. An empty store takes embeddings of any dimension;
 * after that, another dimension, NaN, an infinity or a zero vector is an {@link IllegalArgumentException}. A failed
 * file operation is an {@link UncheckedIOException}.
 */
public final class NsgEmbeddingStore implements EmbeddingStore<TextSegment>, AutoCloseable {
    private final Storage storage;
    private final double recall;

    private NsgEmbeddingStore(Storage storage, double recall) {
        this.storage = storage;
        this.recall = recall;
    }

    /** Opens the store in a folder, making both if need be. Searches have a recall of at least 0.95. */
    public static NsgEmbeddingStore open(Path folder) {
        return open(folder, SearchOptions.top(1).recall());
    }

    /** The same, with searches that aim at this mean share of the true best matches: above 0 and at most 1. */
    public static NsgEmbeddingStore open(Path folder, double recall) {
        return open(folder, recall, UnaryOperator.identity());
    }

    /** The same, with the stored build options adjusted, as in {@code options -> options.withThreads(2)}. */
    public static NsgEmbeddingStore open(Path folder, double recall, UnaryOperator<BuildOptions> adjust) {
        double checked = SearchOptions.top(1).withRecall(recall).recall();
        try {
            return new NsgEmbeddingStore(new Storage(folder, adjust), checked);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String add(Embedding embedding) {
        return addAll(Collections.singletonList(embedding)).getFirst();
    }

    @Override
    public void add(String id, Embedding embedding) {
        add(id, embedding, null);
    }

    @Override
    public String add(Embedding embedding, @Nullable TextSegment segment) {
        String id = generateIds(1).getFirst();
        add(id, embedding, segment);
        return id;
    }

    /** Adds an embedding and its segment under an id of the caller's choice. */
    public void add(String id, Embedding embedding, @Nullable TextSegment segment) {
        addAll(
                Collections.singletonList(id),
                Collections.singletonList(embedding),
                segment == null ? null : List.of(segment));
    }

    @Override
    public List<String> addAll(List<Embedding> embeddings) {
        List<String> ids = generateIds(ensureNotNull(embeddings, "embeddings").size());
        addAll(ids, embeddings, null);
        return ids;
    }

    /** Adds the entries in one commit. The segments may be null, and so may each of them. */
    @Override
    public void addAll(List<String> ids, List<Embedding> embeddings, @Nullable List<TextSegment> segments) {
        ensureNotNull(ids, "ids").forEach(id -> ensureNotBlank(id, "id"));
        ensureNotNull(embeddings, "embeddings").forEach(embedding -> ensureNotNull(embedding, "embedding"));
        requireAsMany(embeddings, ids, "ids");
        if (segments != null) {
            requireAsMany(embeddings, segments, "segments");
        }
        if (ids.isEmpty()) {
            return;
        }
        storage.inTurn(() -> {
            storage.offerDimension(embeddings.getFirst().dimension());
            storage.change(ids, writer -> {
                Iterator<Embedding> embedding = embeddings.iterator();
                Iterator<TextSegment> segment = segments == null ? null : segments.iterator();
                for (String id : ids) {
                    writer.add(id, embedding.next().vector(), Payload.of(segment == null ? null : segment.next()));
                }
            });
        });
    }

    @Override
    public void removeAll(Collection<String> ids) {
        ensureNotEmpty(ids, "ids").forEach(id -> ensureNotBlank(id, "id"));
        storage.inTurn(() -> delete(ids));
    }

    @Override
    public void removeAll(Filter filter) {
        ensureNotNull(filter, "filter");
        storage.inTurn(() -> delete(storage.catalogue().keys(filter)));
    }

    @Override
    public void removeAll() {
        storage.inTurn(storage::clear);
    }

    /**
     * The best matches, best first, scored as (1 + cosine) / 2. An entry without a text segment passes no filter.
     *
     * @throws IllegalArgumentException if the filter compares a metadata value with one of another type
     */
    @Override
    public EmbeddingSearchResult<TextSegment> search(EmbeddingSearchRequest request) {
        return new EmbeddingSearchResult<>(storage.catalogue().search(ensureNotNull(request, "request"), recall));
    }

    /** The number of entries. */
    public long size() {
        return storage.catalogue().size();
    }

    /** Rebuilds the index as one graph without removed entries, for the fastest searches. They go on meanwhile. */
    public void compact() {
        storage.inTurn(storage::compact);
    }

    /** Waits for background merges, then gives up the folder. Nothing is lost if it is never called. */
    @Override
    public void close() {
        storage.close();
    }

    private void delete(Collection<String> ids) throws IOException {
        storage.change(ids, writer -> {
            for (String id : ids) {
                writer.delete(id);
            }
        });
    }

    private static void requireAsMany(List<Embedding> embeddings, List<?> others, String name) {
        if (others.size() != embeddings.size()) {
            throw new IllegalArgumentException(
                    "there are " + embeddings.size() + " embeddings, but " + others.size() + " " + name);
        }
    }
}
