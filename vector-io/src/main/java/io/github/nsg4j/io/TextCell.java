package io.github.nsg4j.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.github.nsg4j.AttributeType;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A value from a file that states no types. {@code 7} may be a number or, among words, a word, so its type is settled
 * only when the whole column has been seen.
 *
 * @param text the value as the file spells it
 * @param decimalComma whether the file may write one and a half as {@code 1,5}
 */
public record TextCell(String text, boolean decimalComma) {
    private static final Pattern MISSING = Pattern.compile("(?i)nan?|#?n/a|null|none|nat|<na>");
    /** No leading zeros, which mark a code; and 19 digits would lose some in a double. */
    private static final Pattern DECIMAL =
            Pattern.compile("-?((0|[1-9]\\d{0,17})(\\.\\d*+)?|\\.\\d++)([eE][-+]?\\d{1,3})?");

    private static final Pattern TIME = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d)(?:[T ](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)(Z|[-+]\\d\\d(?::?\\d\\d)?)?)?");

    private static final int DATE_LENGTH = 10;

    /** Lists as JSON and Python print them. */
    private static final JsonFactory LISTS = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    /** Whether the text is an ISO 8601 date with a time. A date alone stays text, which sorts as it should. */
    public boolean isTimestamp() {
        return text.length() > DATE_LENGTH && timestamp() != null;
    }

    /** Returns what the text spells, as an attribute's value; null for a mark such as {@code NaN} or {@code NA}. */
    public @Nullable Object value() {
        OptionalLong whole = Ids.parse(text);
        if (whole.isPresent()) {
            return whole.getAsLong();
        }
        String pointed = decimalComma ? text.replace(',', '.') : text;
        if (DECIMAL.matcher(pointed).matches() && Double.isFinite(Double.parseDouble(pointed))) {
            return Double.parseDouble(pointed);
        }
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return Boolean.parseBoolean(text);
        }
        if (MISSING.matcher(text).matches()) {
            return null;
        }
        return text.startsWith("[") ? list() : isTimestamp() ? timestamp() : text;
    }

    /** Returns the value for an attribute of this type. One that cannot be of that type comes back as it is. */
    public @Nullable Object as(AttributeType type) {
        if (type == AttributeType.TEXT) {
            return text;
        }
        Instant time = type == AttributeType.TIMESTAMP ? timestamp() : null;
        Object value = time != null ? time : value();
        // pandas writes a column of whole numbers as 5.0 once one is missing.
        if (type == AttributeType.WHOLE_NUMBER && value instanceof Double number) {
            return number == Math.rint(number) && Math.abs(number) < 0x1p53 ? (Object) number.longValue() : number;
        }
        return value;
    }

    private @Nullable Instant timestamp() {
        Matcher parts = TIME.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        try {
            return LocalDateTime.parse(parts.group(1) + "T" + Objects.requireNonNullElse(parts.group(2), "00:00"))
                    .toInstant(ZoneOffset.of(Objects.requireNonNullElse(parts.group(3), "Z")));
        } catch (DateTimeException noSuchTime) {
            return null;
        }
    }

    /** Returns the list, or the text if it only starts like one. */
    private Object list() {
        List<Object> elements = new ArrayList<>();
        try (JsonParser json = LISTS.createParser(text)) {
            json.nextToken();
            for (JsonToken token = json.nextToken(); token != JsonToken.END_ARRAY; token = json.nextToken()) {
                switch (token) {
                    case VALUE_STRING -> elements.add(json.getText());
                    case VALUE_NUMBER_INT -> elements.add(json.getLongValue());
                    case VALUE_NUMBER_FLOAT -> elements.add(json.getDoubleValue());
                    case VALUE_TRUE, VALUE_FALSE -> elements.add(json.getBooleanValue());
                    case VALUE_NULL -> {}
                    default -> {
                        return text;
                    }
                }
            }
            return json.nextToken() == null ? elements : text;
        } catch (IOException notAList) {
            return text;
        }
    }
}
