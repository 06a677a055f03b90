package io.github.nsg4j.langchain4j;

import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.store.embedding.EmbeddingMatch;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.RelevanceScore;
import dev.langchain4j.store.embedding.filter.Filter;
import io.github.nsg4j.Hits;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * What searches see: the index and its metadata, always of the same commit. Any number of threads may ask; one at a
 * time moves it on, and they wait only for that, not for the commit.
 */
final class Catalogue implements AutoCloseable {
    /** The most that rounding moves a distance. It must not lose a row whose score is exactly the minimum. */
    private static final float ROUNDING = 1e-6f;

    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private final Path folder;
    private NsgIndex index;

    /** Made by the first filter, so that a store that never filters keeps nothing on the heap. */
    private @Nullable MetadataIndex metadata;

    Catalogue(Path folder) throws IOException {
        this.folder = folder;
        this.index = NsgIndex.open(folder);
    }

    long size() {
        return ask(() -> index.size());
    }

    List<EmbeddingMatch<TextSegment>> search(EmbeddingSearchRequest request, double recall) {
        return ask(() -> {
            List<EmbeddingMatch<TextSegment>> matches = new ArrayList<>();
            if (index.size() == 0) {
                return matches;
            }
            Hits hits = index.search(request.queryEmbedding().vector(), options(request, recall));
            for (int i = 0; i < hits.size(); i++) {
                double score = score(hits.distance(i));
                if (score >= request.minScore()) {
                    long id = hits.id(i);
                    matches.add(new EmbeddingMatch<>(
                            score, key(id), new Embedding(index.vector(id)), Payload.segment(index.payload(id))));
                }
            }
            return matches;
        });
    }

    /** The string ids of all rows that pass. */
    List<String> keys(Filter filter) {
        return ask(() -> {
            try (LongStream passing = MetadataIndex.answers(filter)
                    ? Arrays.stream(metadata().ids(filter))
                    : index.ids().filter(id -> passes(id, filter))) {
                return passing.mapToObj(this::key).toList();
            }
        });
    }

    /** Moves to the newest commit, in which only the rows with these string ids came, went or changed. */
    void follow(Collection<String> keys) throws IOException {
        Lock moving = lock.writeLock();
        moving.lock();
        try {
            MetadataIndex kept = metadata;
            metadata = null;
            if (kept != null) {
                ids(keys).forEach(kept::remove);
            }
            index.refresh();
            if (kept != null && !kept.isWorn() && ids(keys).allMatch(kept::isPast)) {
                ids(keys).sorted().distinct().forEachOrdered(id -> kept.add(id, index.payload(id)));
                metadata = kept;
            }
        } finally {
            moving.unlock();
        }
    }

    /** Moves to the newest commit, which holds the same rows in fewer segments. */
    void followMerges() throws IOException {
        index.refresh();
    }

    /** Moves to the newest commit, whatever changed. */
    void reopen() throws IOException {
        Lock moving = lock.writeLock();
        moving.lock();
        try {
            NsgIndex old = index;
            index = NsgIndex.open(folder);
            metadata = null;
            old.close();
        } finally {
            moving.unlock();
        }
    }

    @Override
    public void close() {
        Lock closing = lock.writeLock();
        closing.lock();
        try {
            metadata = null;
            index.close();
        } finally {
            closing.unlock();
        }
    }

    private SearchOptions options(EmbeddingSearchRequest request, double recall) {
        SearchOptions options = SearchOptions.top(request.maxResults()).withRecall(recall);
        if (request.minScore() > 0) {
            options = options.withMaxDistance((float) (2 * (1 - request.minScore())) + ROUNDING);
        }
        Filter filter = request.filter();
        if (filter == null) {
            return options;
        }
        return MetadataIndex.answers(filter)
                ? metadata().narrow(options, filter)
                : options.withFilter(id -> passes(id, filter));
    }

    /** An embedding scores exactly 1 against itself, so that a minimum of 1 finds duplicates. */
    private static double score(float distance) {
        return distance < ROUNDING ? 1 : Math.max(0, RelevanceScore.fromCosineSimilarity(1.0 - distance));
    }

    private boolean passes(long id, Filter filter) {
        Map<String, Object> entries = Payload.entries(index.payload(id));
        return entries != null && filter.test(new Metadata(entries));
    }

    private synchronized MetadataIndex metadata() {
        MetadataIndex known = metadata;
        if (known == null) {
            known = new MetadataIndex(index);
            metadata = known;
        }
        return known;
    }

    private LongStream ids(Collection<String> keys) {
        return keys.stream().flatMapToLong(key -> index.id(key).stream());
    }

    private String key(long id) {
        return index.key(id)
                .orElseThrow(() -> new IllegalStateException(
                        "row " + id + " in " + folder + " has no string id: another program wrote it"));
    }

    private <T> T ask(Supplier<T> question) {
        Lock reading = lock.readLock();
        reading.lock();
        try {
            return question.get();
        } finally {
            reading.unlock();
        }
    }
}
