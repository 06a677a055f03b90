package io.github.nsg4j.io.columnar;

import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.ReadOptions;
import io.github.nsg4j.io.VectorReader;
import io.github.nsg4j.io.columns.CellKind;
import io.github.nsg4j.io.columns.Column;
import io.github.nsg4j.io.columns.ColumnChoice;
import io.github.nsg4j.io.file.BinaryFile;
import io.github.nsg4j.io.file.Format;
import io.github.nsg4j.io.matrix.Shape;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Reads a column of lists from a Parquet or Arrow table, with its ids and the columns to keep. */
public final class TypedTableReader implements VectorReader {
    private final Path path;
    private final Format format;
    private final TypedTable table;
    private final TypedTable.Values vectors;
    private final TypedTable.@Nullable Values ids;
    private final @Nullable PandasIndex idRange;
    private final Map<String, TypedTable.Values> kept = new LinkedHashMap<>();
    private final int dimension;
    private long row = -1;
    private boolean ended;
    private @Nullable String label;

    private TypedTableReader(Path path, Format format, TypedTable table, ReadOptions options) throws IOException {
        this.path = path;
        this.format = format;
        this.table = table;
        PandasIndex index = PandasIndex.parse(table.pandasMetadata());
        ColumnChoice choice = choose(index, options);
        Column id = choice.id();
        idRange = id != null && !isStored(id) ? index : null;
        boolean defaultIndex =
                id != null && isStored(id) && options.idColumn() == null && id.isIndex() && countsRows(id);
        ids = id == null || idRange != null || defaultIndex ? null : table.values(id);
        vectors = SparkMlVectors.values(table, choice.vector().getFirst());
        for (Map.Entry<String, Column> column : choice.kept().entrySet()) {
            if (isStored(column.getValue())) {
                kept.put(column.getKey(), SparkMlVectors.values(table, column.getValue()));
            }
        }
        if (!table.next()) {
            throw BadInputException.noRows(place());
        }
        dimension = Shape.checkedDimension(place() + ", row 0", vectors.length());
    }

    public static VectorReader open(Path path, Format format, ReadOptions options) throws IOException {
        TypedTable table = openTable(path, format);
        try {
            return new TypedTableReader(path, format, table, options);
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            try (table) {
                throw explained(path.toString(), format, e);
            }
        }
    }

    private static TypedTable openTable(Path path, Format format) throws IOException {
        BinaryFile file = new BinaryFile(path);
        try {
            return format == Format.PARQUET ? new ParquetTable(file) : ArrowTable.open(file);
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            try (file) {
                throw explained(file.name(), format, e);
            }
        }
    }

    /** The libraries allocate whatever length a damaged file states, so running out of memory counts as damage. */
    private static IOException explained(String place, Format format, Throwable failure) {
        return switch (failure) {
            case BadInputException bad -> bad;
            case java.nio.channels.ClosedByInterruptException interrupted -> interrupted;
            default -> BadInputException.damaged(place, format == Format.PARQUET ? "Parquet" : "Arrow", failure);
        };
    }

    /** False for an index that pandas keeps only as a range. */
    private boolean isStored(Column column) {
        return column.position() < table.columns().size();
    }

    /** Recognises a default index that was stored as a column. */
    private boolean countsRows(Column index) throws IOException {
        try (TypedTable again = openTable(path, format)) {
            TypedTable.Values values = again.values(index);
            for (long count = 0; again.next(); count++) {
                if (!Long.valueOf(count).equals(values.value())) {
                    return false;
                }
            }
            return true;
        }
    }

    private long countRows() throws IOException {
        if (table.rows().isPresent()) {
            return table.rows().getAsLong();
        }
        try (TypedTable again = openTable(path, format)) {
            long count = 0;
            while (again.next()) {
                count++;
            }
            return count;
        }
    }

    private ColumnChoice choose(PandasIndex index, ReadOptions options) throws IOException {
        String name = path.toString();
        List<Column> columns = SparkMlVectors.joined(table);
        if (columns.stream().noneMatch(column -> column.kind() == CellKind.LIST)) {
            throw new BadInputException(
                    name,
                    "no column holds lists of numbers; store each vector as one list, not as a map or sparse pairs");
        }
        if (index.isRangeOfIds() && index.length() == countRows()) {
            String indexName = index.name().isEmpty() ? "index" : index.name();
            columns.add(new Column(table.columns().size(), "", indexName, CellKind.NUMBER, Column.Values.ASCENDING));
        }
        // An index that was given a name is the frame's own idea of its ids.
        boolean indexIsId = options.idColumn() == null
                && !Column.namesIds(index.name())
                && columns.stream().anyMatch(column -> column.path().equals(index.name()) && column.couldHoldIds());
        ColumnChoice choice =
                new ColumnChoice(name, columns, 0, indexIsId ? options.withIdColumn(index.name()) : options);
        Column id = choice.id();
        if (choice.vector().size() != 1 || choice.vector().getFirst().kind() != CellKind.LIST) {
            throw new BadInputException(name, "--vector-column must name one column of lists of numbers");
        }
        if (id != null && !id.couldHoldIds()) {
            throw new BadInputException(
                    name,
                    "column " + id + " holds neither integers nor strings; name another with --id-column, or give"
                            + " --id-column " + ReadOptions.NO_IDS);
        }
        return choice;
    }

    @Override
    public int dimension() {
        return dimension;
    }

    @Override
    public OptionalLong rows() {
        return table.rows();
    }

    @Override
    public boolean holdsBytes() {
        return vectors.holdsBytes();
    }

    @Override
    public boolean next(float[] out) throws IOException {
        try {
            // Opening has already stepped to the first row.
            ended = ended || (++row > 0 && !table.next());
            if (!ended) {
                readVector(out);
                readLabel();
            }
            return !ended;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            throw explained(place(), format, e);
        }
    }

    private void readVector(float[] out) throws BadInputException {
        int length = vectors.length();
        if (length != dimension) {
            throw length == 0
                    ? new BadInputException(place(), "the vector is missing")
                    : Shape.wrongDimension(place(), length, dimension);
        }
        if (!vectors.copyList(out)) {
            throw new BadInputException(place(), "the vector holds a null");
        }
    }

    private void readLabel() throws BadInputException {
        if (ids != null) {
            label = Objects.toString(ids.value(), "");
            if (label.isEmpty()) {
                throw new BadInputException(place(), "the id is missing");
            }
        } else if (idRange != null) {
            label = Long.toString(idRange.start() + row * idRange.step());
        }
    }

    @Override
    public @Nullable String label() {
        return label;
    }

    @Override
    public Map<String, @Nullable Object> attributes() throws IOException {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        try {
            kept.forEach((name, column) -> values.put(name, column.value()));
        } catch (RuntimeException e) {
            throw explained(place(), format, e);
        }
        return values;
    }

    @Override
    public String place() {
        return row < 0 ? path.toString() : path + ", row " + row;
    }

    @Override
    public void close() throws IOException {
        table.close();
    }
}
