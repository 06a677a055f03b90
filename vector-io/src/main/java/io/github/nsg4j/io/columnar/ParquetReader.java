package io.github.nsg4j.io.columnar;

import dev.hardwood.InputFile;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.ColumnSchema;
import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.ReadOptions;
import io.github.nsg4j.io.VectorReader;
import io.github.nsg4j.io.columns.CellKind;
import io.github.nsg4j.io.columns.Column;
import io.github.nsg4j.io.columns.ColumnChoice;
import io.github.nsg4j.io.file.BinaryFile;
import io.github.nsg4j.io.matrix.Shape;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Reads a Parquet list column, and a column of ids beside it, with Hardwood. */
public final class ParquetReader implements VectorReader {
    /** Held, or the level would be lost with the logger. */
    private static final Logger HARDWOOD_LOG = Logger.getLogger("dev.hardwood");

    private static final int VALUES_IN_BATCH = 1 << 17;
    private static final int IDS_IN_BATCH = 1 << 12;

    private final BinaryFile file;
    private final String name;
    private final ParquetFileReader parquet;
    private final long rows;
    private final ParquetColumn vectors;
    private final @Nullable ParquetColumn ids;
    private final @Nullable PandasIndex idRange;
    private final int dimension;
    private long row = -1;
    private @Nullable String label;

    private ParquetReader(BinaryFile file, ParquetFileReader parquet, ReadOptions options) throws IOException {
        this.file = file;
        name = file.name();
        this.parquet = parquet;
        FileMetaData metadata = parquet.getFileMetaData();
        rows = metadata.numRows();
        if (rows <= 0) {
            throw BadInputException.noRows(name);
        }
        PandasIndex index = PandasIndex.parse(metadata.keyValueMetadata().get("pandas"));
        List<ColumnSchema> stored = parquet.getFileSchema().getColumns();
        ColumnChoice choice = choose(name, stored, index, rows, options);
        int vectorAt = choice.vector().getFirst().position();
        long values = metadata.rowGroups().stream()
                .mapToLong(group -> group.columns().get(vectorAt).metaData().numValues())
                .sum();
        if (metadata.rowGroups().stream().mapToLong(RowGroup::numRows).sum() != rows || values < rows) {
            throw new BadInputException(name, "the footer claims " + rows + " rows, which its row groups do not hold");
        }
        for (RowGroup group : metadata.rowGroups()) {
            CompressionCodec codec = group.columns().get(vectorAt).metaData().codec();
            if (codec == CompressionCodec.BROTLI || codec == CompressionCodec.LZO) {
                throw new BadInputException(
                        name, codec + " compression is not supported; write the file with Snappy or Zstd");
            }
        }
        Column id = choice.id();
        if (id != null
                && id.position() < stored.size()
                && options.idColumn() == null
                && id.isIndex()
                && countsRows(parquet, id)) {
            id = null;
        }
        vectors = new ParquetColumn(parquet.buildColumnReader(vectorAt)
                .batchSize(Math.clamp(VALUES_IN_BATCH / (values / rows), 1, IDS_IN_BATCH))
                .build());
        idRange = id != null && id.position() == stored.size() ? index : null;
        ids = id == null || idRange != null ? null : idColumn(parquet, id);
        try {
            dimension = Shape.checkedDimension(name + ", row 0", vectors.next() ? vectors.length() : 0);
        } catch (IOException | RuntimeException e) {
            closeColumns(vectors, ids);
            throw e;
        }
    }

    public static VectorReader open(Path path, ReadOptions options) throws IOException {
        HARDWOOD_LOG.setLevel(Level.OFF);
        BinaryFile file = new BinaryFile(path);
        ParquetFileReader parquet = null;
        try {
            parquet = ParquetFileReader.open(new Ranges(file));
            return new ParquetReader(file, parquet, options);
        } catch (IOException | RuntimeException e) {
            if (parquet != null) {
                parquet.close();
            }
            file.close();
            throw e instanceof BadInputException bad ? bad : BadInputException.damaged(file.name(), "Parquet", e);
        }
    }

    private static ParquetColumn idColumn(ParquetFileReader parquet, Column id) {
        return new ParquetColumn(
                parquet.buildColumnReader(id.position()).batchSize(IDS_IN_BATCH).build());
    }

    /** Recognises a default index that was stored as a column. */
    private static boolean countsRows(ParquetFileReader parquet, Column index) {
        try (ParquetColumn values = idColumn(parquet, index)) {
            for (long row = 0; values.next(); row++) {
                if (!Long.toString(row).equals(values.text())) {
                    return false;
                }
            }
            return true;
        }
    }

    private static ColumnChoice choose(
            String name, List<ColumnSchema> stored, PandasIndex index, long rows, ReadOptions options)
            throws BadInputException {
        List<Column> columns = new ArrayList<>(stored.stream()
                .map(column -> ParquetColumn.describe(column, stored))
                .toList());
        if (columns.stream().noneMatch(column -> column.kind() == CellKind.LIST)) {
            throw new BadInputException(
                    name,
                    "no column holds lists of numbers; store each vector as one list, not as a map or sparse pairs");
        }
        if (index.isRangeOfIds(rows)) {
            columns.add(new Column(
                    stored.size(),
                    index.name().isEmpty() ? "index" : index.name(),
                    CellKind.NUMBER,
                    Column.Values.ASCENDING));
        }
        // An index that was given a name is the frame's own idea of its ids.
        boolean indexIsId = options.idColumn() == null
                && !Column.namesIds(index.name())
                && columns.stream().anyMatch(column -> column.name().equals(index.name()) && column.couldHoldIds());
        ColumnChoice choice = new ColumnChoice(
                name,
                columns,
                0,
                indexIsId
                        ? new ReadOptions(options.role(), null, options.vectorColumn(), index.name(), null)
                        : options);
        Column id = choice.id();
        if (choice.vector().size() != 1 || choice.vector().getFirst().kind() != CellKind.LIST) {
            throw new BadInputException(name, "--vector-column must name one column of lists of numbers");
        }
        if (id != null && !id.couldHoldIds()) {
            throw new BadInputException(
                    name,
                    "column " + id
                            + " holds neither integers nor strings; name another with --id-column, or give --id-column "
                            + ReadOptions.NO_IDS);
        }
        return choice;
    }

    @Override
    public int dimension() {
        return dimension;
    }

    @Override
    public OptionalLong rows() {
        return OptionalLong.of(rows);
    }

    @Override
    public boolean next(float[] out) throws IOException {
        if (row + 1 == rows) {
            return false;
        }
        row++;
        try {
            // Opening has already stepped to the first row.
            int length = row == 0 || vectors.next() ? vectors.length() : 0;
            if (length != dimension) {
                throw length == 0
                        ? new BadInputException(place(), "the vector is missing")
                        : Shape.wrongDimension(place(), length, dimension);
            }
            if (!vectors.copyList(out)) {
                throw new BadInputException(place(), "the vector holds a null");
            }
            if (ids != null) {
                label = ids.next() ? ids.text() : null;
                if (label == null || label.isEmpty()) {
                    throw new BadInputException(place(), "the id is missing");
                }
            } else if (idRange != null) {
                label = Long.toString(idRange.start() + row * idRange.step());
            }
            return true;
        } catch (RuntimeException e) {
            throw BadInputException.damaged(place(), "Parquet", e);
        }
    }

    @Override
    public @Nullable String label() {
        return label;
    }

    @Override
    public String place() {
        return row < 0 ? name : name + ", row " + row;
    }

    @Override
    public void close() throws IOException {
        try (file;
                parquet) {
            closeColumns(vectors, ids);
        }
    }

    private static void closeColumns(ParquetColumn vectors, @Nullable ParquetColumn ids) {
        vectors.close();
        if (ids != null) {
            ids.close();
        }
    }

    /** Maps only the ranges being decoded. Hardwood's own input keeps the whole file mapped, and so resident. */
    private record Ranges(BinaryFile file) implements InputFile {
        @Override
        public void open() {}

        @Override
        public ByteBuffer readRange(long offset, int length) throws IOException {
            // Hardwood asks for no bytes, for ever, when a page claims more than its column holds.
            if (offset < 0 || length <= 0 || offset >= file.size()) {
                throw new EOFException("a page claims more bytes than the file holds for it");
            }
            // It also peeks past the end of a sound file whose last page and footer are short.
            return file.channel().map(FileChannel.MapMode.READ_ONLY, offset, Math.min(length, file.size() - offset));
        }

        @Override
        public long length() throws IOException {
            return file.size();
        }

        @Override
        public String name() {
            return file.name();
        }

        /** Hardwood calls this whenever one column is closed, so the reader closes the file itself. */
        @Override
        public void close() {}
    }
}
