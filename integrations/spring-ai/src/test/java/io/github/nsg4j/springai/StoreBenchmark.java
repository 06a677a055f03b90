package io.github.nsg4j.springai;

import io.github.nsg4j.Filter;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.io.ReadOptions;
import io.github.nsg4j.io.Role;
import io.github.nsg4j.io.VectorFiles;
import io.github.nsg4j.io.VectorReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.document.Document;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.filter.Filter.Expression;
import org.springframework.ai.vectorstore.filter.FilterExpressionBuilder;

/**
 * Times the store against the bare engine on the same index: the top 10 on one thread, with a model that only looks
 * vectors up. Arguments: a file of rows, a file of queries, and a new folder.
 */
public final class StoreBenchmark {
    private static final int TOP = 10;
    private static final int SPAN = 1_000_000;
    private static final int WARM_ROUNDS = 4;
    private static final int ROUNDS = 5;
    private static final long ROUND_NANOS = 400_000_000;
    private static final FilterExpressionBuilder WHERE = new FilterExpressionBuilder();

    /** A text is a vector's place here. The queries come first. */
    private final List<float[]> vectors = new ArrayList<>();

    private final Random random = new Random(1);
    private int queries;

    private StoreBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        new StoreBenchmark().run(Path.of(arguments[0]), Path.of(arguments[1]), Path.of(arguments[2]));
    }

    private void run(Path rowFile, Path queryFile, Path folder) throws IOException {
        if (NsgIndex.exists(folder)) {
            throw new IllegalArgumentException(folder + " already holds an index");
        }
        read(queryFile, Role.QUERIES);
        queries = vectors.size();
        read(rowFile, Role.BASE);
        FixedModel model = new FixedModel(text -> vectors.get(Integer.parseInt(text)));
        try (NsgVectorStore store = NsgVectorStore.builder(model, folder)
                .dimensions(vectors.getFirst().length)
                .build()) {
            store.add(IntStream.range(queries, vectors.size())
                    .mapToObj(row -> new Document(
                            "" + row, Map.of("shelf", "shelf " + random.nextInt(10), "time", random.nextInt(SPAN))))
                    .toList());
            try (NsgIndex engine = NsgIndex.open(folder)) {
                System.out.printf("%-26s %9s %9s%n", "filter", "store us", "engine us");
                Expression shelf = WHERE.eq("shelf", "shelf 3").build();
                Expression early = WHERE.lt("time", SPAN / 100).build();
                race("none", store, engine, () -> null, true);
                race("10%, the same", store, engine, () -> shelf, true);
                race("1%, the same", store, engine, () -> early, true);
                race("10%, new for each query", store, engine, () -> period(SPAN / 10), false);
                race("1%, new for each query", store, engine, () -> period(SPAN / 100), false);
            }
        }
    }

    private void read(Path file, Role role) throws IOException {
        try (VectorReader reader = VectorFiles.open(file, ReadOptions.of(role))) {
            for (float[] row = new float[reader.dimension()]; reader.next(row); ) {
                vectors.add(row.clone());
            }
        }
    }

    private Expression period(int length) {
        int start = random.nextInt(SPAN - length);
        return WHERE.and(WHERE.gte("time", start), WHERE.lt("time", start + length))
                .build();
    }

    private void race(
            String name, NsgVectorStore store, NsgIndex engine, Supplier<@Nullable Expression> filters, boolean same) {
        FilterTranslator translator =
                new FilterTranslator(engine.attributeTypes().keySet());
        Supplier<SearchOptions> options = () -> {
            Expression expression = filters.get();
            Filter filter = expression == null ? null : translator.translate(expression);
            return filter == null
                    ? SearchOptions.top(TOP)
                    : SearchOptions.top(TOP).withFilter(filter);
        };
        SearchOptions kept = options.get();
        double[] ours = new double[ROUNDS];
        double[] bare = new double[ROUNDS];
        for (int round = 0; round < WARM_ROUNDS + ROUNDS; round++) {
            ours[round % ROUNDS] = microseconds(query -> store.similaritySearch(SearchRequest.builder()
                    .query("" + query)
                    .topK(TOP)
                    .filterExpression(filters.get())
                    .build()));
            bare[round % ROUNDS] =
                    microseconds(query -> engine.search(vectors.get(query), same ? kept : options.get()));
        }
        Arrays.sort(ours);
        Arrays.sort(bare);
        System.out.printf("%-26s %9.1f %9.1f%n", name, ours[ROUNDS / 2], bare[ROUNDS / 2]);
    }

    private double microseconds(IntConsumer search) {
        long start = System.nanoTime();
        int done = 0;
        while (System.nanoTime() - start < ROUND_NANOS) {
            search.accept(done++ % queries);
        }
        return (System.nanoTime() - start) / 1e3 / done;
    }
}
