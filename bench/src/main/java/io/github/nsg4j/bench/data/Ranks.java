package io.github.nsg4j.bench.data;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Attributes for an engine to store, so that it can work out any {@link Filter} itself: a rank for each kind. */
public final class Ranks {
    /** Passes the rows whose attribute is below the limit. */
    public record Below(String attribute, int limit) {}

    private final Map<String, int[]> byAttribute = new LinkedHashMap<>();

    /** Ranks the rows, unless the engine is to store no attributes. */
    public Ranks(DataSet data, boolean stored) throws IOException {
        if (stored) {
            for (Filter.Kind kind : Filter.Kind.values()) {
                byAttribute.put(kind.name(), Filter.ranks(kind, data, Cache.standard()));
            }
        }
    }

    /** One row's attributes. */
    public Map<String, Integer> of(int row) {
        Map<String, Integer> attributes = new LinkedHashMap<>();
        byAttribute.forEach((name, ranks) -> attributes.put(name, ranks[row]));
        return attributes;
    }
}
