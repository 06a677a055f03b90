package io.github.nsg4j.io.columnar;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What pandas notes about a data frame's index in a Parquet or Arrow file. An index of evenly spaced integers is stored only
 * there, as a range, even when it was an id column.
 *
 * @param name the index's column, or the name of its range; empty when it has none
 * @param step 0 when the index is not a range
 */
record PandasIndex(String name, long start, long stop, long step) {
    private static final PandasIndex NONE = new PandasIndex("", 0, 0, 0);

    static PandasIndex parse(@Nullable String metadata) throws IOException {
        if (metadata == null) {
            return NONE;
        }
        try (JsonParser json = new JsonFactory().createParser(metadata)) {
            json.nextToken();
            for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
                if (json.nextToken() == JsonToken.START_ARRAY && field.equals("index_columns")) {
                    return index(json);
                }
                json.skipChildren();
            }
            return NONE;
        }
    }

    private static PandasIndex index(JsonParser json) throws IOException {
        JsonToken first = json.nextToken();
        if (first == JsonToken.VALUE_STRING) {
            String column = json.getText();
            return json.nextToken() == JsonToken.END_ARRAY ? new PandasIndex(column, 0, 0, 0) : NONE;
        }
        String name = "";
        Map<String, Long> range = new HashMap<>();
        while (first == JsonToken.START_OBJECT && json.nextFieldName() != null) {
            JsonToken value = json.nextToken();
            if (value == JsonToken.VALUE_NUMBER_INT) {
                range.put(json.currentName(), json.getLongValue());
            } else if (value == JsonToken.VALUE_STRING && json.currentName().equals("name")) {
                name = json.getText();
            }
            json.skipChildren();
        }
        return new PandasIndex(
                name, range.getOrDefault("start", 0L), range.getOrDefault("stop", 0L), range.getOrDefault("step", 0L));
    }

    /** Says whether this is a range that is more than the row numbers. */
    boolean isRangeOfIds() {
        return step != 0 && (start != 0 || step != 1 || !name.isEmpty());
    }

    long length() {
        return Math.ceilDiv(stop - start, step);
    }
}
