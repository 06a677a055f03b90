package io.github.nsg4j.langchain4j;

import static dev.langchain4j.internal.ValidationUtils.ensureNotBlank;
import static dev.langchain4j.internal.ValidationUtils.ensureNotNull;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.EmbeddingSearchResult;
import dev.langchain4j.store.embedding.EmbeddingStore;
import dev.langchain4j.store.embedding.filter.Filter;
import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.SearchOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A LangChain4j embedding store kept in a folder, compared by cosine. One instance serves any number of threads, and
 * only one may write to a folder; any number in any process may {@linkplain #openReadOnly(Path) follow} it.
 *
 * <p>Each call that adds or removes is one commit: all of it or none, durable and searchable on return. So add in
 * batches. Adding under an id that is taken replaces that entry. An empty store takes embeddings of any dimension;
 * after that, another dimension, NaN, an infinity or a zero vector is an {@link IllegalArgumentException}. A failed
 * file operation is an {@link UncheckedIOException}.
 */
public final class NsgEmbeddingStore implements EmbeddingStore<TextSegment>, AutoCloseable {
    private static final double DEFAULT_RECALL = SearchOptions.top(1).recall();

    /** How long a commit that this instance did not make, such as a background merge's, may go unseen. */
    private static final Duration DEFAULT_DELAY = Duration.ofSeconds(1);

    private final StoreReader reader;

    /** Null if the store is read-only. */
    private final @Nullable StoreWriter storeWriter;

    private NsgEmbeddingStore(StoreReader reader, @Nullable StoreWriter storeWriter) {
        this.reader = reader;
        this.storeWriter = storeWriter;
    }

    /** Opens the store in a folder, making both if need be. Searches have a recall of at least 0.95. */
    public static NsgEmbeddingStore open(Path folder) {
        return open(folder, DEFAULT_RECALL);
    }

    /** The same, with searches that aim at this mean share of the true best matches: above 0 and at most 1. */
    public static NsgEmbeddingStore open(Path folder, double recall) {
        return open(folder, recall, UnaryOperator.identity());
    }

    /** The same, with the stored build options adjusted, as in {@code options -> options.withThreads(2)}. */
    public static NsgEmbeddingStore open(Path folder, double recall, UnaryOperator<BuildOptions> adjust) {
        try {
            StoreWriter storeWriter = new StoreWriter(folder, checked(recall), DEFAULT_DELAY, adjust);
            return new NsgEmbeddingStore(storeWriter.reader, storeWriter);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Opens an existing store for searching, beside a writer in any process. Searches see each of its changes within a
     * second. Adding, removing and compacting throw {@link UnsupportedOperationException}.
     */
    public static NsgEmbeddingStore openReadOnly(Path folder) {
        return openReadOnly(folder, DEFAULT_RECALL, DEFAULT_DELAY);
    }

    /** The same with another recall, and another longest delay. With none, every search first looks for changes. */
    public static NsgEmbeddingStore openReadOnly(Path folder, double recall, Duration delay) {
        try {
            return new NsgEmbeddingStore(new StoreReader(folder, checked(recall), delay), null);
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

    /** Adds the entries in one commit. A null list counts as empty, except that segments may be left out that way. */
    @Override
    public void addAll(
            @Nullable List<String> givenIds, @Nullable List<Embedding> given, @Nullable List<TextSegment> segments) {
        List<String> ids = Objects.requireNonNullElse(givenIds, List.of());
        List<Embedding> embeddings = Objects.requireNonNullElse(given, List.of());
        ids.forEach(id -> ensureNotBlank(id, "id"));
        embeddings.forEach(embedding -> ensureNotNull(embedding, "embedding"));
        requireAsMany(embeddings, ids, "ids");
        if (segments != null) {
            requireAsMany(embeddings, segments, "segments");
        }
        StoreWriter writable = writable();
        if (ids.isEmpty()) {
            return;
        }
        writable.inTurn(() -> {
            writable.offerDimension(embeddings.getFirst().dimension());
            writable.change(writer -> {
                Iterator<Embedding> embedding = embeddings.iterator();
                Iterator<TextSegment> segment = segments == null ? null : segments.iterator();
                for (String id : ids) {
                    MetadataAttributes.add(
                            writer, id, embedding.next().vector(), segment == null ? null : segment.next());
                }
            });
        });
    }

    @Override
    public void removeAll(@Nullable Collection<String> given) {
        Collection<String> ids = Objects.requireNonNullElse(given, List.of());
        ids.forEach(id -> ensureNotBlank(id, "id"));
        change(writer -> {
            for (String id : ids) {
                writer.delete(id);
            }
        });
    }

    @Override
    public void removeAll(Filter filter) {
        ensureNotNull(filter, "filter");
        change(writer -> {
            try (NsgIndex snapshot = reader.snapshot();
                    LongStream passing = PassingEntries.of(filter, snapshot).ids(snapshot)) {
                for (PrimitiveIterator.OfLong ids = passing.iterator(); ids.hasNext(); ) {
                    writer.delete(ids.nextLong());
                }
            }
        });
    }

    @Override
    public void removeAll() {
        change(NsgWriter::deleteAll);
    }

    /**
     * The best matches, best first, scored as (1 + cosine) / 2. An entry without a text segment passes no filter.
     *
     * @throws IllegalArgumentException if the filter compares a metadata value with one of another type
     */
    @Override
    public EmbeddingSearchResult<TextSegment> search(EmbeddingSearchRequest request) {
        return new EmbeddingSearchResult<>(reader.search(ensureNotNull(request, "request")));
    }

    /** Searches on the calling thread, since that takes less time than handing over to another would. */
    @Override
    public CompletableFuture<EmbeddingSearchResult<TextSegment>> searchAsync(EmbeddingSearchRequest request) {
        return CompletableFuture.supplyAsync(() -> search(request), Runnable::run);
    }

    /** The number of entries. */
    public long size() {
        return reader.size();
    }

    /** Rebuilds the index as one graph without removed entries, for the fastest searches. They go on meanwhile. */
    public void compact() {
        writable().inTurn(writable()::compact);
    }

    /** Waits for background merges, then gives up the folder. Nothing is lost if it is never called. */
    @Override
    public void close() {
        try (reader) {
            if (storeWriter != null) {
                storeWriter.close();
            }
        }
    }

    private void change(StoreWriter.Changes changes) {
        writable().inTurn(() -> writable().change(changes));
    }

    private StoreWriter writable() {
        if (storeWriter == null) {
            throw new UnsupportedOperationException("the store was opened read-only");
        }
        return storeWriter;
    }

    private static double checked(double recall) {
        return SearchOptions.top(1).withRecall(recall).recall();
    }

    private static void requireAsMany(List<Embedding> embeddings, List<?> others, String name) {
        if (others.size() != embeddings.size()) {
            throw new IllegalArgumentException(
                    "there are " + embeddings.size() + " embeddings, but " + others.size() + " " + name);
        }
    }
}
