package io.github.nsg4j.langchain4j;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.store.embedding.EmbeddingMatch;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.RelevanceScore;
import dev.langchain4j.store.embedding.filter.Filter;
import io.github.nsg4j.Hits;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** What searches see: the newest commit of a folder, give or take a stated delay. Safe for any threads. */
final class StoreReader implements AutoCloseable {
    /** The most that rounding moves a distance. It must not lose a row whose score is exactly the minimum. */
    private static final float ROUNDING = 1e-6f;

    private static final int REMEMBERED_FILTERS = 64;

    private final Path folder;
    private final NsgIndex index;
    private final double recall;
    private final long delayNanos;
    private volatile long refreshedAt = System.nanoTime();
    private volatile Map<Remembered, PassingEntries> remembered = new ConcurrentHashMap<>();

    private record Remembered(long generation, Filter filter) {}

    StoreReader(Path folder, double recall, Duration delay) throws IOException {
        this.folder = folder;
        this.recall = recall;
        this.delayNanos = Math.clamp(TimeUnit.NANOSECONDS.convert(delay), 0, Long.MAX_VALUE / 2);
        this.index = NsgIndex.open(folder);
        try {
            requireCosine(index.metric(), folder);
        } catch (IllegalArgumentException e) {
            index.close();
            throw e;
        }
    }

    static void requireCosine(Metric metric, Path folder) {
        if (metric != Metric.COSINE) {
            throw new IllegalArgumentException(
                    "an embedding store needs the metric COSINE, but " + folder + " has " + metric);
        }
    }

    long size() {
        return current().size();
    }

    NsgIndex snapshot() {
        return current().snapshot();
    }

    List<EmbeddingMatch<TextSegment>> search(EmbeddingSearchRequest request) {
        Map<Remembered, PassingEntries> known = remembered;
        try (NsgIndex snapshot = snapshot()) {
            if (snapshot.size() == 0) {
                return new ArrayList<>();
            }
            SearchOptions options = SearchOptions.top(request.maxResults())
                    .withRecall(recall)
                    .withKeys()
                    .withPayloads()
                    .withVectors();
            if (request.minScore() > 0) {
                options = options.withMaxDistance((float) (2 * (1 - request.minScore())) + ROUNDING);
            }
            if (request.filter() != null) {
                options = passing(request.filter(), snapshot, known).narrow(options);
            }
            return matches(snapshot.search(request.queryEmbedding().vector(), options), request.minScore());
        }
    }

    /** Moves to the newest commit. If that fails, the next question tries again. */
    synchronized void refresh() throws IOException {
        long started = System.nanoTime();
        long fresh = started - delayNanos;
        try {
            if (index.refresh()) {
                remembered = new ConcurrentHashMap<>();
            }
            fresh = started;
        } finally {
            refreshedAt = fresh;
        }
    }

    @Override
    public void close() {
        index.close();
    }

    private NsgIndex current() {
        // An interrupted thread cannot read files.
        if (isStale() && !Thread.currentThread().isInterrupted()) {
            refreshIfStale();
        }
        return index;
    }

    private boolean isStale() {
        return System.nanoTime() - refreshedAt >= delayNanos;
    }

    private synchronized void refreshIfStale() {
        try {
            if (isStale()) {
                refresh();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static PassingEntries passing(Filter filter, NsgIndex snapshot, Map<Remembered, PassingEntries> known) {
        if (!FilterTranslation.hasOnlyLangChain4jsClasses(filter)) {
            return PassingEntries.tested(filter, snapshot);
        }
        Remembered key = new Remembered(snapshot.generation(), filter);
        PassingEntries passing = known.get(key);
        if (passing != null) {
            return passing;
        }
        passing = PassingEntries.translated(filter, snapshot);
        if (passing == null) {
            return PassingEntries.tested(filter, snapshot);
        }
        if (known.size() >= REMEMBERED_FILTERS) {
            known.clear();
        }
        known.put(key, passing);
        return passing;
    }

    private List<EmbeddingMatch<TextSegment>> matches(Hits hits, double minScore) {
        List<EmbeddingMatch<TextSegment>> matches = new ArrayList<>(hits.size());
        for (int i = 0; i < hits.size() && score(hits.distance(i)) >= minScore; i++) {
            long id = hits.id(i);
            String key = hits.key(i)
                    .orElseThrow(() -> new IllegalStateException(
                            "row " + id + " in " + folder + " has no string id: another program wrote it"));
            matches.add(new EmbeddingMatch<>(
                    score(hits.distance(i)),
                    key,
                    new Embedding(hits.vector(i)),
                    SegmentPayload.segment(hits.payload(i))));
        }
        return matches;
    }

    /** An embedding scores exactly 1 against itself, so that a minimum of 1 finds duplicates. */
    private static double score(float distance) {
        return distance < ROUNDING ? 1 : Math.max(0, RelevanceScore.fromCosineSimilarity(1.0 - distance));
    }
}
