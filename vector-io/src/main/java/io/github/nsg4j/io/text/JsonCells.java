package io.github.nsg4j.io.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.columns.Column;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON Lines, or one JSON array of the same records, as a table with a column for each top-level field. */
final class JsonCells implements CellSource {
    private static final String BARE_ARRAY = "vector";

    private final TextInput input;
    private final JsonParser parser;
    private final Map<String, Integer> columns = new LinkedHashMap<>();
    private final Cells cells = new Cells();
    private boolean columnsFixed;
    private boolean started;

    JsonCells(TextInput input) throws IOException {
        this.input = input;
        parser = JsonFactory.builder()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxStringLength(Cells.MAX_CHARS)
                        .build())
                .build()
                .createParser(input);
    }

    /** Returns the fields seen so far. One that first appears later is skipped, unless it looks like ids. */
    List<String> fixColumns() {
        columnsFixed = true;
        return List.copyOf(columns.keySet());
    }

    @Override
    public @Nullable Cells next() throws IOException {
        try {
            JsonToken token = parser.nextToken();
            if (token == JsonToken.END_ARRAY) {
                token = parser.nextToken();
            }
            return token == null ? null : readRecord(token);
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            // A record that is cut short fails only on a later line.
            String detail = e.getOriginalMessage().replaceFirst("(?s)\\s*\\((start marker|for \\w+ starting) at.*", "");
            long line = started || at == null ? cells.line() : at.getLineNr();
            throw new BadInputException(input.place(line), "malformed JSON: " + detail, e);
        } catch (Cells.TooLongException e) {
            throw new BadInputException(input.place(cells.line()), Cells.TOO_LONG, e);
        }
    }

    private Cells readRecord(JsonToken first) throws IOException {
        cells.clear(parser.currentTokenLocation().getLineNr());
        started = true;
        if (first == JsonToken.START_OBJECT) {
            for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
                readField(field);
            }
        } else if (first == JsonToken.START_ARRAY) {
            boolean outermost = parser.getParsingContext().getNestingDepth() == 1;
            JsonToken element = parser.nextToken();
            if (outermost && element.isStructStart()) {
                return readRecord(element);
            }
            appendArray();
            setColumn(BARE_ARRAY, 0);
        } else {
            throw new BadInputException(input.place(cells.line()), "expected a JSON object or an array of numbers");
        }
        started = false;
        return cells;
    }

    private void readField(String field) throws IOException {
        int start = cells.length();
        JsonToken value = parser.nextToken();
        if (value == JsonToken.START_ARRAY) {
            parser.nextToken();
            appendArray();
        } else if (value == JsonToken.VALUE_STRING || value.isNumeric()) {
            appendToken();
        } else {
            parser.skipChildren();
        }
        setColumn(field, start);
    }

    /** Spells out the array whose first token is the current one. */
    private void appendArray() throws IOException {
        cells.append('[');
        boolean first = true;
        for (JsonToken token = parser.currentToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            if (!first) {
                cells.append(',');
            }
            first = false;
            // Quotes keep the commas of a string from separating values.
            boolean quoted = token == JsonToken.VALUE_STRING && parser.getText().contains(",");
            if (quoted) {
                cells.append('"');
            }
            appendToken();
            parser.skipChildren();
        }
        cells.append(']');
    }

    private void appendToken() throws IOException {
        cells.append(parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength());
    }

    private void setColumn(String field, int start) throws BadInputException {
        if (!columnsFixed) {
            columns.putIfAbsent(field, columns.size());
        }
        Integer column = columns.get(field);
        if (column != null) {
            cells.set(column, start, cells.length());
        } else if (field.equalsIgnoreCase("id")
                && columns.keySet().stream().allMatch(known -> Column.idRank(known) == 0)) {
            throw new BadInputException(
                    input.place(cells.line()),
                    "this record has the field '" + field + "', which the first records lack");
        }
    }
}
