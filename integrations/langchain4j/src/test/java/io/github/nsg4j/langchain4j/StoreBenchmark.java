package io.github.nsg4j.langchain4j;

import static dev.langchain4j.store.embedding.filter.MetadataFilterBuilder.metadataKey;

import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.store.embedding.filter.Filter;
import dev.langchain4j.store.embedding.inmemory.InMemoryEmbeddingStore;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Races the store against the bare engine and InMemoryEmbeddingStore, whose answers are also the truth: the top 10, one thread, one query
 * at a time. Arguments: base.fvecs, query.fvecs, a new folder for the store, and optionally seconds for each timing.
 */
public final class StoreBenchmark {
    private static final int TOP = 10;
    private static final int RECALL_QUERIES = 100;
    private static final int WARM_ROUNDS = 2;
    private static final int ROUNDS = 5;
    private static final int TIME_SPAN = 1_000_000_000;

    private final Random random = new Random(1);
    private final InMemoryEmbeddingStore<TextSegment> inMemory = new InMemoryEmbeddingStore<>();
    private final NsgEmbeddingStore store;
    private final List<Embedding> queries;
    private final double seconds;

    private StoreBenchmark(NsgEmbeddingStore store, List<Embedding> queries, double seconds) {
        this.store = store;
        this.queries = queries;
        this.seconds = seconds;
    }

    public static void main(String[] args) throws IOException {
        try (NsgEmbeddingStore store = NsgEmbeddingStore.open(Path.of(args[2]))) {
            if (store.size() > 0) {
                throw new IllegalArgumentException(args[2] + " already holds a store");
            }
            double seconds = args.length > 3 ? Double.parseDouble(args[3]) : 1;
            new StoreBenchmark(store, read(Path.of(args[1])), seconds).run(read(Path.of(args[0])), Path.of(args[2]));
        }
    }

    private void run(List<Embedding> base, Path folder) throws IOException {
        List<String> ids = store.generateIds(base.size());
        List<TextSegment> segments = ids.stream().map(this::segment).toList();
        inMemory.addAll(ids, base, segments);
        once("addAll of " + base.size(), () -> store.addAll(ids, base, segments));
        once("first filtered search", () -> Samples.top(store, queries.getFirst(), TOP, tenants(1)));
        System.out.printf("%-28s %7s %10s %10s %13s%n", "filter", "recall", "store us", "engine us", "in-memory us");
        try (NsgIndex engine = NsgIndex.open(folder)) {
            race("none", engine, () -> null, true);
            race("10%, same string", engine, () -> metadataKey("shelf").isEqualTo("shelf 3"), true);
            race("1%, same number", engine, () -> metadataKey("tenant").isEqualTo(7), true);
            race("10%, new range each query", engine, () -> period(TIME_SPAN / 10), false);
            race("1%, new range each query", engine, () -> period(TIME_SPAN / 100), false);
            race("10%, new set each query", engine, () -> tenants(10), false);
            race("1%, any of 100 numbers", engine, () -> metadataKey("tenant").isEqualTo(random.nextInt(100)), false);
        }
        once("100 single adds", () -> queries.stream().limit(100).forEach(store::add));
    }

    private TextSegment segment(String id) {
        return TextSegment.from(
                "The text of the entry " + id,
                new Metadata()
                        .put("shelf", "shelf " + random.nextInt(10))
                        .put("tenant", random.nextInt(100))
                        .put("time", (long) random.nextInt(TIME_SPAN)));
    }

    private Filter period(int length) {
        long start = random.nextInt(TIME_SPAN - length);
        return metadataKey("time")
                .isGreaterThanOrEqualTo(start)
                .and(metadataKey("time").isLessThan(start + length));
    }

    private Filter tenants(int count) {
        return metadataKey("tenant")
                .isIn(random.ints(0, 100).distinct().limit(count).boxed().toList());
    }

    private void race(String name, NsgIndex engine, Supplier<Filter> filters, boolean reused) {
        // Finding the truth is also the in-memory store's warm-up.
        long found = 0;
        long wanted = 0;
        for (Embedding query : queries.subList(0, Math.min(RECALL_QUERIES, queries.size()))) {
            Filter filter = filters.get();
            List<String> truth = Samples.ids(Samples.top(inMemory, query, TOP, filter));
            found += Samples.ids(Samples.top(store, query, TOP, filter)).stream()
                    .filter(truth::contains)
                    .count();
            wanted += truth.size();
        }
        double theirs = microseconds(query -> Samples.top(inMemory, query, TOP, filters.get()));
        Set<String> attributes = engine.attributeTypes().keySet();
        SearchOptions kept = options(filters.get(), attributes);
        double[] ours = new double[ROUNDS];
        double[] bare = new double[ROUNDS];
        for (int round = 0; round < WARM_ROUNDS + ROUNDS; round++) {
            ours[round % ROUNDS] = microseconds(query -> Samples.top(store, query, TOP, filters.get()));
            bare[round % ROUNDS] = microseconds(
                    query -> engine.search(query.vector(), reused ? kept : options(filters.get(), attributes)));
        }
        Arrays.sort(ours);
        Arrays.sort(bare);
        System.out.printf(
                "%-28s %7.3f %10.1f %10.1f %13.1f%n",
                name, (double) found / wanted, ours[ROUNDS / 2], bare[ROUNDS / 2], theirs);
    }

    private static SearchOptions options(Filter filter, Set<String> attributes) {
        SearchOptions top = SearchOptions.top(TOP);
        return filter == null
                ? top
                : top.withFilter(FilterTranslation.of(filter, attributes).passing());
    }

    private double microseconds(Consumer<Embedding> search) {
        long start = System.nanoTime();
        int count = 0;
        do {
            search.accept(queries.get(count++ % queries.size()));
        } while (System.nanoTime() - start < seconds * 1e9);
        return (System.nanoTime() - start) / 1e3 / count;
    }

    private static void once(String name, Runnable work) {
        long start = System.nanoTime();
        work.run();
        System.out.printf("%s: %.3f s%n", name, (System.nanoTime() - start) / 1e9);
    }

    private static List<Embedding> read(Path fvecs) throws IOException {
        ByteBuffer in = ByteBuffer.wrap(Files.readAllBytes(fvecs)).order(ByteOrder.LITTLE_ENDIAN);
        List<Embedding> embeddings = new ArrayList<>();
        while (in.hasRemaining()) {
            float[] vector = new float[in.getInt()];
            in.asFloatBuffer().get(vector);
            in.position(in.position() + vector.length * Float.BYTES);
            embeddings.add(new Embedding(vector));
        }
        return embeddings;
    }
}
