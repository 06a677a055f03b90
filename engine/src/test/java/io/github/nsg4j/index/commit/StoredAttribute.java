package io.github.nsg4j.index.commit;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The attributes of each {@link StoredIndex}: one of every type, and text too long to be indexed. */
enum StoredAttribute {
    TEXT,
    WHOLE_NUMBER,
    DECIMAL,
    BOOLEAN,
    TIMESTAMP,
    TEXT_LIST,
    WHOLE_NUMBER_LIST,
    DECIMAL_LIST,
    BOOLEAN_LIST,
    TIMESTAMP_LIST,
    EMPTY_LIST,
    LONG_TEXT;

    /** One row in this many has them all. The others have only the boolean, whose values are so common as to get bitmaps. */
    static final int STEP = 20;

    static Map<String, Object> of(int row) {
        Map<String, Object> all = new LinkedHashMap<>();
        for (StoredAttribute attribute : row % STEP == 0 ? List.of(values()) : List.of(BOOLEAN)) {
            all.put(attribute.label(), attribute.value(row));
        }
        return all;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    Object value(int row) {
        return switch (this) {
            case TEXT -> "mot n° " + row % 7;
            case WHOLE_NUMBER -> (row - 1000L) << 33;
            case DECIMAL -> (row - 1000) / 3.0;
            case BOOLEAN -> row % 3 == 0;
            case TIMESTAMP -> Instant.ofEpochSecond((row - 1000) * 86_400L, row);
            case TEXT_LIST -> TEXT.pair(row);
            case WHOLE_NUMBER_LIST -> WHOLE_NUMBER.pair(row);
            case DECIMAL_LIST -> DECIMAL.pair(row);
            case BOOLEAN_LIST -> BOOLEAN.pair(row);
            case TIMESTAMP_LIST -> TIMESTAMP.pair(row);
            case EMPTY_LIST -> List.of();
            case LONG_TEXT -> ("passage " + row + ". ").repeat(8);
        };
    }

    private List<Object> pair(int row) {
        return List.of(value(row), value(row + STEP));
    }
}
