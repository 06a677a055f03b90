package io.github.nsg4j.io.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.ReadOptions;
import io.github.nsg4j.io.TextCell;
import io.github.nsg4j.io.columns.Column;
import io.github.nsg4j.io.columns.ColumnChoice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JSON Lines, or one JSON array of the same records, as a table. A nested field is a column under its dotted path. A
 * list whose elements hold vectors, as in a service's reply, gives a row for each, with the fields that came before it.
 */
final class JsonCells implements CellSource {
    private static final String BARE_ARRAY = "vector";
    /** Objects under longer paths are passed over; no attribute could be named after them. */
    private static final int MAX_PATH = 255;

    /** A value of the row being read, and where its text is in {@link #cells}. */
    private record Field(String group, String name, JsonToken token, int start, int end) {
        String path() {
            return Column.path(group, name);
        }
    }

    /** A list that is giving rows: its field, and how many fields and characters they share. */
    private record RowList(String group, String name, int sharedFields, int sharedChars) {}

    private final TextInput input;
    private final ReadOptions options;
    private final JsonParser parser;
    private final Map<String, Column> columns = new LinkedHashMap<>();
    private final List<Field> fields = new ArrayList<>();
    private final Cells cells = new Cells();
    private @Nullable RowList rowList;
    private int recordDepth;
    private boolean columnsFixed;
    private boolean started;

    JsonCells(TextInput input, ReadOptions options) throws IOException {
        this.input = input;
        this.options = options;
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

    /** Returns the fields seen so far. One that first appears later can be kept, but cannot be the vector or the ids. */
    List<Column> fixColumns() {
        columnsFixed = true;
        return List.copyOf(columns.values());
    }

    @Override
    public @Nullable Cells next() throws IOException {
        try {
            if (!(rowList != null && readElement(rowList)) && !readRecord()) {
                return null;
            }
            started = false;
            for (Field field : fields) {
                setColumn(field);
            }
            cells.setFields(options.keep().isEmpty() ? Map.of() : keptFields());
            return cells;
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

    private void startRow(int sharedFields, int sharedChars) {
        fields.subList(sharedFields, fields.size()).clear();
        cells.clear(parser.currentTokenLocation().getLineNr(), sharedChars);
        started = true;
    }

    private boolean readRecord() throws IOException {
        JsonToken token = parser.nextToken();
        if (token == JsonToken.END_ARRAY) {
            token = parser.nextToken();
        }
        if (token == null) {
            return false;
        }
        startRow(0, 0);
        if (token == JsonToken.START_ARRAY && depth() == 1) {
            if (!parser.nextToken().isStructStart()) {
                readList("", BARE_ARRAY);
                return true;
            }
            startRow(0, 0);
        }
        if (!parser.currentToken().isStructStart()) {
            throw new BadInputException(input.place(cells.line()), "expected a JSON object or an array of numbers");
        }
        recordDepth = depth();
        readValue("", parser.currentToken() == JsonToken.START_OBJECT ? "" : BARE_ARRAY);
        return true;
    }

    /** Reads the row at the current token; at the list's end, passes over the rest of its record and gives false. */
    private boolean readElement(RowList list) throws IOException {
        rowList = null;
        if (parser.currentToken() == JsonToken.END_ARRAY) {
            while (depth() >= recordDepth) {
                boolean inList = parser.getParsingContext().inArray();
                if (parser.nextToken().isStructStart() && inList) {
                    throw listsInLists();
                }
                parser.skipChildren();
            }
            return false;
        }
        startRow(list.sharedFields, list.sharedChars);
        readValue(list.group, list.name);
        if (rowList != null) {
            throw listsInLists();
        }
        parser.nextToken();
        rowList = list;
        return true;
    }

    private BadInputException listsInLists() {
        return new BadInputException(
                input.place(cells.line()), "the vectors lie in lists within a list; write one record for each vector");
    }

    private int depth() {
        return parser.getParsingContext().getNestingDepth();
    }

    /** Reads the value at the current token, or stops at the second element of a list of rows. */
    private void readValue(String group, String name) throws IOException {
        JsonToken token = parser.currentToken();
        int start = cells.length();
        if (token == JsonToken.START_OBJECT) {
            String path = Column.path(group, name);
            if (!name.isEmpty()) {
                add(group, name, token, start);
            }
            while (path.length() < MAX_PATH && rowList == null && parser.nextFieldName() != null) {
                String field = parser.currentName();
                parser.nextToken();
                readValue(path, field);
            }
            if (rowList == null) {
                parser.skipChildren();
            }
        } else if (token != JsonToken.START_ARRAY) {
            if (token != JsonToken.VALUE_NULL) {
                appendToken();
            }
            add(group, name, token, start);
        } else if (parser.nextToken().isStructStart()) {
            readNestedList(group, name);
        } else {
            readList(group, name);
        }
    }

    private void readNestedList(String group, String name) throws IOException {
        RowList list = new RowList(group, name, fields.size(), cells.length());
        readValue(group, name);
        if (rowList != null) {
            return;
        }
        List<Field> element = fields.subList(list.sharedFields, fields.size());
        if (element.stream().anyMatch(this::isVector)) {
            rowList = parser.nextToken() == JsonToken.END_ARRAY ? null : list;
            return;
        }
        element.clear();
        cells.clear(cells.line(), list.sharedChars);
        add(group, name, JsonToken.END_ARRAY, cells.length());
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            parser.skipChildren();
        }
    }

    private boolean isVector(Field field) {
        String wanted = options.vectorColumn();
        if (wanted != null) {
            return field.path().equals(wanted) || field.name.equals(wanted);
        }
        return Column.namesVector(field.name) && ColumnSurvey.holdsVector(cells.chars(), field.start, field.end);
    }

    /** Spells out, as JSON, the list whose first element is the current token. */
    private void readList(String group, String name) throws IOException {
        int start = cells.length();
        cells.append('[');
        for (JsonToken token = parser.currentToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            if (cells.length() > start + 1) {
                cells.append(',');
            }
            if (token == JsonToken.VALUE_STRING) {
                cells.append('"' + new String(JsonStringEncoder.getInstance().quoteAsString(parser.getText())) + '"');
            } else {
                appendToken();
            }
            parser.skipChildren();
        }
        cells.append(']');
        add(group, name, JsonToken.START_ARRAY, start);
    }

    private void appendToken() throws IOException {
        cells.append(parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength());
    }

    private void add(String group, String name, JsonToken token, int start) {
        fields.add(new Field(group, name, token, start, cells.length()));
        // Names count towards the row's limit too.
        cells.append(name);
        if (fields.size() > Cells.MAX_CELLS) {
            throw new Cells.TooLongException();
        }
    }

    private void setColumn(Field field) throws BadInputException {
        String path = field.path();
        // Nested objects may have any number of keys, so only those that could be chosen become columns.
        if (!columnsFixed
                && (field.group.isEmpty()
                        || field.token == JsonToken.START_ARRAY
                        || Column.isKnownName(field.name)
                        || path.equals(options.idColumn())
                        || isVector(field))) {
            columns.putIfAbsent(path, Column.unseen(columns.size(), field.group, field.name));
        }
        Column column = columns.get(path);
        if (column != null && !field.token.isBoolean()) {
            cells.set(column.position(), field.start, field.end);
        } else if (column == null
                && path.equalsIgnoreCase("id")
                && columns.keySet().stream().allMatch(known -> Column.idRank(known) == 0)) {
            throw new BadInputException(
                    input.place(cells.line()),
                    "this record has the field '" + path + "', which the first records lack");
        }
    }

    private Map<String, @Nullable Object> keptFields() throws BadInputException {
        Map<String, @Nullable Object> kept = new LinkedHashMap<>();
        for (Field field : fields) {
            String path = field.path();
            if (field.token != JsonToken.START_OBJECT && (options.keepsAll() || options.keepsByName(path))) {
                TextCell cell = new TextCell(new String(cells.chars(), field.start, field.end - field.start), false);
                kept.put(
                        path,
                        switch (field.token) {
                            case VALUE_NULL -> null;
                            case VALUE_STRING -> cell.isTimestamp() ? cell : cell.text();
                            case END_ARRAY -> throw ColumnChoice.cannotKeep(input.place(cells.line()), path);
                            default -> cell;
                        });
            }
        }
        return kept;
    }
}
