package io.github.nsg4j.springai;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Metadata as attributes. A key may hold a number in one document and a list of text in the next, so it gets a list
 * attribute for each kind of value: {@code whole.year}, {@code text.year}.
 */
final class MetadataAttributes {
    /** An attribute that no row has. It marks an index as a store's, and lets a filter pass every row or none. */
    static final String MARK = "spring-ai";

    static final String TEXT = "text.";
    static final String WHOLE = "whole.";
    static final String DECIMAL = "decimal.";
    static final String BOOLEAN = "boolean.";
    /** Times are text in JSON, whose order is not theirs, so they are indexed both ways. */
    static final String TIME = "time.";

    private static final Pattern TIME_START = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT");

    private final Map<String, List<Object>> attributes = new HashMap<>();

    private MetadataAttributes() {}

    /** Takes metadata as it is read from JSON. */
    static Map<String, List<Object>> of(Map<String, Object> metadata) {
        MetadataAttributes found = new MetadataAttributes();
        metadata.forEach(found::collect);
        return found.attributes;
    }

    private void collect(String key, @Nullable Object value) {
        switch (value) {
            case Map<?, ?> nested -> nested.forEach((name, inner) -> collect(key + "." + name, inner));
            case List<?> list -> list.forEach(element -> collect(key, element));
            case Boolean flag -> add(BOOLEAN + key, flag);
            case Integer number -> add(WHOLE + key, number);
            case Long number -> add(WHOLE + key, number);
            case Number number -> add(DECIMAL + key, number.doubleValue());
            case String text -> {
                add(TEXT + key, text);
                Instant time = asTime(text);
                if (time != null) {
                    add(TIME + key, time);
                }
            }
            case null, default -> {}
        }
    }

    private void add(String attribute, Object value) {
        attributes.computeIfAbsent(attribute, _ -> new ArrayList<>()).add(value);
    }

    /** Null unless the text is an ISO 8601 time with an offset. */
    static @Nullable Instant asTime(String text) {
        try {
            return TIME_START.matcher(text).lookingAt()
                    ? OffsetDateTime.parse(text).toInstant()
                    : null;
        } catch (DateTimeParseException notATime) {
            return null;
        }
    }
}
