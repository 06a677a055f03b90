package io.github.nsg4j.io.text;

import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.ReadOptions;
import io.github.nsg4j.io.TextCell;
import io.github.nsg4j.io.VectorReader;
import io.github.nsg4j.io.columns.CellKind;
import io.github.nsg4j.io.columns.Column;
import io.github.nsg4j.io.columns.ColumnChoice;
import io.github.nsg4j.io.matrix.Shape;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns rows of cells into vectors and labels. */
final class TableReader implements VectorReader {
    private static final String DUMPED_NULL = "\\N";
    private static final Pattern GROUPED = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern WHOLE_WITH_POINT = Pattern.compile("-?\\d{1,15}\\.0+|-?\\d\\.\\d{15,20}e\\+\\d\\d");

    private static final String FRACTION = "[-+]?\\d{1,9}[.,]\\d{2,30}([eE][-+]?\\d{1,3})?";
    private static final Pattern ENDS_IN_VALUE = Pattern.compile("[\\s,;|:=]" + FRACTION + "$");
    private static final Pattern STARTS_WITH_VALUE = Pattern.compile("^" + FRACTION + "[\\s,;|:=]");

    private final TextInput input;
    private final CellSource source;
    private final Column[] vector;
    private final @Nullable Column id;
    private final Map<String, Column> kept;
    private final Set<String> notKept;
    private final boolean idsAreRowNumbers;
    private final boolean oneCell;
    private final NumberParser numbers;
    private final int dimension;
    private final int width;
    private final char separator;
    private Cells current;
    private long line;
    private long rowsRead;
    private double firstValueSum;
    private @Nullable String label;

    /** Reads the sampled rows of {@code head}, then {@code rest}. A separator of 0 means that fields go by name. */
    TableReader(TextInput input, TableHead head, CellSource rest, char separator, ReadOptions options)
            throws BadInputException {
        this.input = input;
        this.separator = separator;
        List<Cells> sample = head.rows();
        if (sample.isEmpty()) {
            throw BadInputException.noRows(input.name());
        }
        source = rest.after(sample);
        current = sample.getFirst();
        width = head.columns().size();
        List<Column> columns = head.columns().stream()
                .map(column -> ColumnSurvey.of(column, sample))
                .toList();
        ColumnChoice choice = new ColumnChoice(input.name(), columns, sample.size(), options);
        vector = choice.vector().toArray(Column[]::new);
        id = choice.id();
        kept = separator == 0 ? Map.of() : choice.kept();
        notKept = options.keep().isEmpty() ? Set.of() : choice.notKept();
        // As ids, a default index would make added rows replace the first rows of an existing index.
        idsAreRowNumbers =
                id != null && options.idColumn() == null && id.isIndex() && id.values() == Column.Values.ROW_NUMBERS;
        oneCell = vector.length == 1 && vector[0].kind() != CellKind.NUMBER;
        if (!oneCell) {
            refuseValuesOutside(columns, sample, options);
        }
        numbers = oneCell ? new NumberParser(false, false) : numberParser(sample);
        line = sample.getFirst().line();
        dimension = oneCell
                ? Shape.checkedDimension(place(), values(sample.getFirst().copy(), new float[0]))
                : vector.length;
    }

    /** A second separator, as in {@code 7:0.25,0.5}, leaves the first or last value in the cell beside the vector. */
    private void refuseValuesOutside(List<Column> columns, List<Cells> sample, ReadOptions options)
            throws BadInputException {
        for (Column column : columns) {
            int at = column.position();
            boolean before = at == vector[0].position() - 1;
            boolean vouchedFor = (column.equals(id) && options.idColumn() != null)
                    || column.name().matches("[\\w ]+");
            if (!(before || at == vector[vector.length - 1].position() + 1) || vouchedFor) {
                continue;
            }
            Pattern joined = before ? ENDS_IN_VALUE : STARTS_WITH_VALUE;
            List<Cells> rows = sample.stream()
                    .filter(row -> column.kind() != CellKind.NUMBER
                            && joined.matcher(row.text(at)).find())
                    .toList();
            if (2 * rows.size() > sample.size()) {
                throw new BadInputException(
                        input.place(rows.getFirst().line()) + ", column " + column,
                        "the cell seems to hold one of the vector's values behind a second separator; use one"
                                + " separator throughout, or if it is an id, give --id-column " + column);
            }
        }
    }

    private NumberParser numberParser(List<Cells> sample) throws BadInputException {
        // The mark that this kind of file would use to group digits.
        String grouping = separator == ';' ? "." : ",";
        int commas = 0;
        int points = 0;
        boolean allGrouped = true;
        String example = "";
        for (Cells row : sample) {
            for (Column column : vector) {
                String cell = row.text(column.position());
                commas += cell.contains(",") ? 1 : 0;
                points += cell.contains(".") ? 1 : 0;
                if (allGrouped && (cell.contains(",") || cell.contains("."))) {
                    allGrouped =
                            cell.contains(grouping) && GROUPED.matcher(cell).matches();
                    example = cell;
                    line = row.line();
                }
            }
        }
        if (allGrouped && !example.isEmpty()) {
            throw new BadInputException(
                    place(),
                    "'" + example
                            + "' could be a fraction or have a thousands separator; save the file with commas between cells and plain numbers");
        }
        if (commas > points && vector.length == 1 && separator != ';') {
            throw new BadInputException(
                    place(),
                    "'" + example + "' could be one number or two; write a vector as [1, 2] and a fraction as 1.2");
        }
        return new NumberParser(commas > points, commas + points == 0 && separator == ';');
    }

    @Override
    public int dimension() {
        return dimension;
    }

    @Override
    public boolean next(float[] out) throws IOException {
        Cells row = source.next();
        while (row != null && separator != 0 && TableHead.isComment(row)) {
            row = source.next();
        }
        if (row == null) {
            return false;
        }
        current = row;
        line = row.line();
        if (separator != 0 && (row.size() < width || row.width() > width)) {
            int found = row.size() < width ? row.size() : row.width();
            throw new BadInputException(place(), found + " columns, but the table has " + width);
        }
        int count = values(row, out);
        if (count != dimension) {
            throw Shape.wrongDimension(place(), count, dimension);
        }
        if (id != null) {
            label = label(row, id);
        }
        if (rowsRead > 1 && !oneCell && label != null && separator != ' ' && isTotal(label, out[0])) {
            throw new BadInputException(place(), "this row adds up the rows above it; remove it");
        }
        firstValueSum += out[0];
        rowsRead++;
        return true;
    }

    private boolean isTotal(String text, float value) {
        return value != 0
                && Math.abs(value - firstValueSum) <= 1e-4 * Math.abs(value)
                && text.matches("(?i)(grand )?total:?|sum:?");
    }

    private int values(Cells row, float[] out) throws BadInputException {
        int i = 0;
        try {
            if (oneCell) {
                return NumberParser.list(
                        row.chars(), row.start(vector[0].position()), row.end(vector[0].position()), out);
            }
            for (; i < vector.length; i++) {
                int cell = vector[i].position();
                out[i] = numbers.number(row.chars(), row.start(cell), row.end(cell));
            }
            return vector.length;
        } catch (NumberFormatException e) {
            throw new BadInputException(place() + ", column " + vector[i], String.valueOf(e.getMessage()), e);
        }
    }

    private @Nullable String label(Cells row, Column column) throws BadInputException {
        String text = row.text(column.position());
        String problem = null;
        if (text.isEmpty()) {
            problem = "the id is missing";
        } else if (text.indexOf(TextInput.UNDECODABLE) >= 0) {
            problem = TextInput.NOT_UTF_8;
        } else if (idsAreRowNumbers && NumberParser.peek(text) != rowsRead) {
            problem = "the index has counted the rows so far, but here it is " + text + "; give --id-column '" + column
                    + "' to use it as ids, or --id-column " + ReadOptions.NO_IDS;
        }
        if (problem != null) {
            throw new BadInputException(place() + ", column " + column, problem);
        }
        if (idsAreRowNumbers) {
            return null;
        }
        // Integer ids that passed through a float column: 17.0, or numpy.savetxt's 1.700000000000000000e+01.
        if (column.values() != Column.Values.FRACTIONS
                && text.indexOf('.') > 0
                && WHOLE_WITH_POINT.matcher(text).matches()) {
            return new BigDecimal(text).stripTrailingZeros().toPlainString();
        }
        return text;
    }

    @Override
    public @Nullable String label() {
        return label;
    }

    @Override
    public Map<String, @Nullable Object> attributes() throws BadInputException {
        Map<String, @Nullable Object> values = new LinkedHashMap<>(current.fields());
        values.keySet().removeAll(notKept);
        kept.forEach((name, column) -> {
            String text = current.text(column.position());
            values.put(name, text.isEmpty() || text.equals(DUMPED_NULL) ? null : new TextCell(text, separator == ';'));
        });
        for (Map.Entry<String, @Nullable Object> value : values.entrySet()) {
            if (String.valueOf(value.getValue()).indexOf(TextInput.UNDECODABLE) >= 0) {
                throw new BadInputException(place() + ", column " + value.getKey(), TextInput.NOT_UTF_8);
            }
        }
        return values;
    }

    @Override
    public String place() {
        return input.place(line);
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
