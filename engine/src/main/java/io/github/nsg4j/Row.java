package io.github.nsg4j;

import io.github.nsg4j.attribute.Values;
import io.github.nsg4j.index.segment.Schema;
import io.github.nsg4j.index.write.Transaction;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A row to add: an id or a key, a vector, and perhaps attributes and a payload. Each {@code with} method gives a copy.
 * The arrays are read when the row is added, and not before.
 */
public final class Row {
    private static final byte[] NO_PAYLOAD = {};

    final long id;
    final @Nullable String key;
    final Function<Schema, float[]> vector;
    final byte[] payload;
    final Map<String, Object> attributes;

    private Row(
            long id,
            @Nullable String key,
            Function<Schema, float[]> vector,
            byte[] payload,
            Map<String, Object> attributes) {
        this.id = id;
        this.key = key;
        this.vector = vector;
        this.payload = Objects.requireNonNull(payload, "payload");
        this.attributes = attributes;
    }

    /** A row under an id. */
    public static Row of(long id, float[] vector) {
        return new Row(id, null, floats(vector), NO_PAYLOAD, Map.of());
    }

    /** A row under a key that is not empty. */
    public static Row of(String key, float[] vector) {
        return new Row(0, Objects.requireNonNull(key, "key"), floats(vector), NO_PAYLOAD, Map.of());
    }

    /** A row under an id, whose vector is bytes as in {@link NsgWriter#add(long, byte[])}. */
    public static Row of(long id, byte[] vector) {
        return new Row(id, null, bytes(vector, id, null), NO_PAYLOAD, Map.of());
    }

    /** The same under a key that is not empty. */
    public static Row of(String key, byte[] vector) {
        return new Row(0, Objects.requireNonNull(key, "key"), bytes(vector, 0, key), NO_PAYLOAD, Map.of());
    }

    /**
     * Sets an attribute to a value of an {@link AttributeType}, or with null leaves it missing.
     *
     * @throws IllegalArgumentException if no attribute can hold the value
     */
    public Row with(String name, @Nullable Object value) {
        return withAll(Collections.<String, @Nullable Object>singletonMap(name, value));
    }

    /** Sets several attributes, as {@link #with} does. */
    public Row withAll(Map<String, ? extends @Nullable Object> values) {
        Map<String, Object> all = new LinkedHashMap<>(attributes);
        for (Map.Entry<String, ? extends @Nullable Object> entry : values.entrySet()) {
            String name = Objects.requireNonNull(entry.getKey(), "name");
            Object value = entry.getValue();
            if (value == null) {
                all.remove(name);
            } else {
                all.put(name, Values.normalised(name, value));
            }
        }
        return new Row(id, key, vector, payload, all);
    }

    /** Sets bytes that are stored with the row and never searched. */
    public Row withPayload(byte[] payload) {
        return new Row(id, key, vector, payload, attributes);
    }

    private static Function<Schema, float[]> floats(float[] vector) {
        Objects.requireNonNull(vector, "vector");
        return _ -> vector;
    }

    private static Function<Schema, float[]> bytes(byte[] vector, long id, @Nullable String key) {
        Objects.requireNonNull(vector, "vector");
        return schema -> schema.valuesOf(vector, () -> Transaction.vectorName(id, key));
    }
}
