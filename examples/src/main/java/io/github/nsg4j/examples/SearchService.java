package io.github.nsg4j.examples;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Filter;
import io.github.nsg4j.Hits;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.Row;
import io.github.nsg4j.SearchOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The core of a small search service: passages under keys, each visible only to its tenant. One instance serves all the
 * threads of a server.
 */
public final class SearchService implements AutoCloseable {
    private final NsgWriter writer;
    private final NsgIndex index;

    /** A passage that matched. */
    public record Match(String name, String text, float distance) {}

    /** Opens the service's folder, or starts it. */
    public SearchService(Path folder) throws IOException {
        writer = NsgIndex.exists(folder)
                ? NsgWriter.open(folder)
                : NsgWriter.create(folder, RandomVectors.DIMENSION, BuildOptions.of(Metric.COSINE));
        try {
            writer.commit();
            index = NsgIndex.open(folder);
        } catch (IOException | RuntimeException e) {
            writer.close();
            throw e;
        }
    }

    /** Takes the service's folder. */
    public static void main(String[] arguments) throws IOException {
        try (SearchService service = new SearchService(Path.of(arguments[0]))) {
            service.put("bakery", "bread", "bake the bread until it sounds hollow");
            service.put("bakery", "hours", "the shop opens at seven");
            service.put("garage", "hours", "the workshop opens at nine");
            service.put("bakery", "hours", "the shop opens at six");
            service.search("bakery", "when the shop opens", 2).forEach(System.out::println);
        }
    }

    /** Adds a passage or replaces the tenant's one of that name. It is durable and searchable on return. */
    public void put(String tenant, String name, String text) throws IOException {
        // Tenants may use the same names. The length keeps ("a/b", "c") apart from ("a", "b/c").
        String key = tenant.length() + "/" + tenant + "/" + name;
        writer.add(Row.of(key, embed(text))
                .with("tenant", tenant)
                .with("name", name)
                .with("text", text));
        publish();
    }

    /** Deletes all of a tenant's passages. */
    public void forget(String tenant) throws IOException {
        writer.delete(Filter.equal("tenant", tenant));
        publish();
    }

    /** The tenant's passages that are most like the question. */
    public List<Match> search(String tenant, String question, int count) {
        // A filter built in Java never parses its values, so no tenant's name can widen it.
        SearchOptions options = SearchOptions.top(count)
                .withFilter(Filter.equal("tenant", tenant))
                .withAllAttributes();
        Hits hits = index.search(embed(question), options);
        List<Match> matches = new ArrayList<>();
        for (int i = 0; i < hits.size(); i++) {
            Map<String, Object> passage = hits.attributes(i);
            matches.add(new Match(
                    String.valueOf(passage.get("name")), String.valueOf(passage.get("text")), hits.distance(i)));
        }
        return matches;
    }

    @Override
    public void close() throws IOException {
        index.close();
        writer.close();
    }

    private void publish() throws IOException {
        writer.commit();
        index.refresh();
    }

    /** Stands in for an embedding model: texts are near when they share words. */
    private static float[] embed(String text) {
        float[] sum = new float[RandomVectors.DIMENSION];
        for (String word : text.toLowerCase(Locale.ROOT).split("\\s+", -1)) {
            float[] vector = RandomVectors.of(word.hashCode());
            for (int i = 0; i < sum.length; i++) {
                sum[i] += vector[i];
            }
        }
        return sum;
    }
}
