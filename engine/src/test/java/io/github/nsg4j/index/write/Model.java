package io.github.nsg4j.index.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.nsg4j.Filter;
import io.github.nsg4j.Hits;
import io.github.nsg4j.IdSet;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.Row;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.index.Samples;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** A plain map that says what an index should hold. A row's vector, attributes and payload follow from its seed. */
public final class Model {
    public record Entry(long seed, String key) {
        Map<String, Object> attributes() {
            return seed % 4 == 0 ? Map.of() : Map.of("seed", seed, "tags", List.of("t" + seed % 5));
        }

        byte[] payload() {
            return seed % 3 == 0 ? new byte[0] : Long.toString(seed).getBytes(StandardCharsets.UTF_8);
        }
    }

    private final TreeMap<Long, Entry> rows = new TreeMap<>();
    private final Map<String, Long> idOfKey = new HashMap<>();
    private long nextId;

    public Model copy() {
        Model copy = new Model();
        copy.rows.putAll(rows);
        copy.idOfKey.putAll(idOfKey);
        copy.nextId = nextId;
        return copy;
    }

    long nextId() {
        return nextId;
    }

    /** Makes random changes here and, unless it is null, in a writer. */
    public void change(Random random, int changes, @Nullable NsgWriter writer) throws IOException {
        int addShare = random.nextInt(4) == 0 ? 3 : 8;
        for (int i = 0; i < changes; i++) {
            boolean byKey = random.nextInt(4) == 0;
            String key = byKey ? key(random.nextInt(600)) : "";
            long id = random.nextBoolean() ? random.nextLong(-50, nextId + 3) : nextId - random.nextInt(3);
            if (random.nextInt(10) < addShare) {
                add(byKey ? idOfKey.getOrDefault(key, nextId) : id, new Entry(random.nextInt(20_000), key), writer);
            } else {
                delete(id, key, writer);
            }
        }
    }

    public void deleteIds(long from, long to) throws IOException {
        for (long id = from; id < to; id++) {
            delete(id, "", null);
        }
    }

    void clear() {
        rows.clear();
        idOfKey.clear();
    }

    public boolean sameIds(NsgIndex index) {
        return index.ids().boxed().toList().equals(List.copyOf(rows.keySet()));
    }

    public void assertMatches(NsgIndex index, Random random) {
        assertThat(index.ids().boxed().toList()).isEqualTo(List.copyOf(rows.keySet()));
        assertThat(index.size()).isEqualTo(rows.size());
        for (long id = -51; id <= nextId; id++) {
            Entry row = rows.get(id);
            boolean same = row == null
                    ? !index.contains(id)
                    : Arrays.equals(index.vector(id), Samples.vector(row.seed))
                            && Arrays.equals(index.payload(id), row.payload())
                            && index.attributes(id).equals(row.attributes())
                            && index.key(id).orElse("").equals(row.key);
            assertThat(same).as("id %d, %s", id, row).isTrue();
        }
        for (int i = 0; i < 600; i++) {
            assertThat(index.id(key(i)).orElse(-1)).isEqualTo(idOfKey.getOrDefault(key(i), -1L));
        }
        float[] query = Samples.vector(random.nextLong());
        SearchOptions top = SearchOptions.top(1 + random.nextInt(30));
        IdSet some = IdSet.of(random.longs(1 + random.nextInt(300), -50, nextId + 3));
        assertSearch(index, query, top, id -> true);
        assertSearch(index, query, top.withFilter(id -> id % 3 == 0), id -> id % 3 == 0);
        assertSearch(index, query, top.withFilter(some), some::contains);
        if (index.attributeTypes().containsKey("tags")) {
            LongPredicate tagged =
                    id -> List.of("t1").equals(rows.get(id).attributes().get("tags"));
            assertSearch(index, query, top.withFilter(Filter.equal("tags", "t1")), tagged);
        }
        assertSearch(index, query, SearchOptions.within(2.5f), id -> true);
    }

    private void assertSearch(NsgIndex index, float[] query, SearchOptions options, LongPredicate passes) {
        Map<Long, Double> distances = new HashMap<>();
        rows.forEach((id, row) -> distances.put(id, distance(query, Samples.vector(row.seed))));
        List<Long> truth = rows.keySet().stream()
                .filter(id -> passes.test(id) && distances.get(id) <= options.maxDistance())
                .sorted(Comparator.comparing(distances::get))
                .limit(options.k())
                .toList();
        Hits exact = index.search(query, options.withExact());
        assertThat(Samples.ids(exact))
                .doesNotHaveDuplicates()
                .hasSameSizeAs(truth)
                .allMatch(passes::test);
        for (int i = 0; i < exact.size(); i++) {
            // Distances that differ only beyond a float's precision tie, and then the smaller id comes first.
            assertThat(distances.get(exact.id(i)))
                    .isCloseTo(distances.get(truth.get(i)), within(3.0 * Math.ulp(exact.distance(i))));
            if (i > 0) {
                assertThat(exact.distance(i)).isGreaterThanOrEqualTo(exact.distance(i - 1));
                assertThat(exact.distance(i) > exact.distance(i - 1) || exact.id(i) > exact.id(i - 1))
                        .isTrue();
            }
        }
        Hits hits = index.search(query, options);
        assertThat(Samples.ids(hits)).doesNotHaveDuplicates().allMatch(id -> rows.containsKey(id) && passes.test(id));
        for (int i = 0; i < hits.size(); i++) {
            assertThat((double) hits.distance(i)).isCloseTo(distances.get(hits.id(i)), within(1e-4));
        }
        if (options.k() < Integer.MAX_VALUE) {
            assertThat(hits.size()).isEqualTo(truth.size());
        }
    }

    public void add(long id, Entry row, @Nullable NsgWriter writer) throws IOException {
        delete(id, row.key, null);
        rows.put(id, row);
        nextId = Math.max(nextId, id + 1);
        if (!row.key.isEmpty()) {
            idOfKey.put(row.key, id);
        }
        if (writer != null) {
            float[] vector = Samples.vector(row.seed);
            Row named = row.key.isEmpty() ? Row.of(id, vector) : Row.of(row.key, vector);
            assertThat(writer.add(named.withAll(row.attributes()).withPayload(row.payload())))
                    .isEqualTo(id);
        }
    }

    private void delete(long id, String key, @Nullable NsgWriter writer) throws IOException {
        Entry gone = rows.remove(key.isEmpty() ? id : idOfKey.getOrDefault(key, Long.MIN_VALUE));
        if (gone != null) {
            idOfKey.remove(gone.key);
        }
        if (writer != null && key.isEmpty()) {
            writer.delete(id);
        } else if (writer != null) {
            writer.delete(key);
        }
    }

    /** Some keys are prefixes of others, and some have bytes above 127. */
    private static String key(int number) {
        return (number % 5 == 0 ? "é😀" : "k") + number;
    }

    private static double distance(float[] a, float[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += ((double) a[i] - b[i]) * ((double) a[i] - b[i]);
        }
        return Math.sqrt(sum);
    }
}
