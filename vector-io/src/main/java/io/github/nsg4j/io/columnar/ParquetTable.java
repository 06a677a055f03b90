package io.github.nsg4j.io.columnar;

import dev.hardwood.InputFile;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.ColumnSchema;
import dev.hardwood.schema.SchemaNode;
import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.columns.CellKind;
import io.github.nsg4j.io.columns.Column;
import io.github.nsg4j.io.columns.ColumnChoice;
import io.github.nsg4j.io.file.BinaryFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A Parquet file, read with Hardwood. Only the columns asked for are decoded. */
final class ParquetTable implements TypedTable {
    /** Held, or the level would be lost with the logger. */
    private static final Logger HARDWOOD_LOG = Logger.getLogger("dev.hardwood");

    private static final int VALUES_IN_BATCH = 1 << 17;
    private static final int ROWS_IN_BATCH = 1 << 12;

    private final BinaryFile file;
    private final ParquetFileReader parquet;
    private final FileMetaData metadata;
    private final List<Column> columns = new ArrayList<>();
    /** For each column, the one leaf that stores it; null for maps and lists of more than single values. */
    private final List<@Nullable ColumnSchema> leaves = new ArrayList<>();

    private final List<ParquetColumn> reading = new ArrayList<>();
    private long rowsRead;

    ParquetTable(BinaryFile file) throws IOException {
        HARDWOOD_LOG.setLevel(Level.OFF);
        this.file = file;
        parquet = ParquetFileReader.open(new Ranges(file));
        metadata = parquet.getFileMetaData();
        try {
            if (metadata.numRows() <= 0) {
                throw BadInputException.noRows(file.name());
            }
            collect("", parquet.getFileSchema().getRootNode());
        } catch (IOException | RuntimeException e) {
            parquet.close();
            throw e;
        }
    }

    private void collect(String group, SchemaNode.GroupNode struct) {
        for (SchemaNode node : struct.children()) {
            if (node instanceof SchemaNode.GroupNode inner && inner.isStruct() && inner.maxRepetitionLevel() == 0) {
                collect(Column.path(group, node.name()), inner);
                continue;
            }
            SchemaNode element =
                    node instanceof SchemaNode.GroupNode list && list.isList() ? list.getListElement() : node;
            ColumnSchema leaf =
                    element instanceof SchemaNode.PrimitiveNode primitive && element.maxRepetitionLevel() <= 1
                            ? parquet.getFileSchema().getColumn(primitive.columnIndex())
                            : null;
            columns.add(
                    leaf == null
                            ? new Column(columns.size(), group, node.name(), CellKind.OTHER, Column.Values.FRACTIONS)
                            : ParquetColumn.describe(leaf, columns.size(), group, node.name()));
            leaves.add(leaf);
        }
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public OptionalLong rows() {
        return OptionalLong.of(metadata.numRows());
    }

    @Override
    public @Nullable String pandasMetadata() {
        return metadata.keyValueMetadata().get("pandas");
    }

    @Override
    public Values values(Column column) throws IOException {
        ColumnSchema leaf = leaves.get(column.position());
        if (leaf == null || !ParquetColumn.isReadable(leaf)) {
            throw ColumnChoice.cannotKeep(file.name(), column.path());
        }
        long rows = 0;
        long values = 0;
        for (RowGroup group : metadata.rowGroups()) {
            rows += group.numRows();
            values += group.columns().get(leaf.columnIndex()).metaData().numValues();
            CompressionCodec codec =
                    group.columns().get(leaf.columnIndex()).metaData().codec();
            if (codec == CompressionCodec.BROTLI || codec == CompressionCodec.LZO) {
                throw new BadInputException(
                        file.name(), codec + " compression is not supported; write the file with Snappy or Zstd");
            }
        }
        if (rows != metadata.numRows() || values < rows) {
            throw missingRows();
        }
        reading.add(new ParquetColumn(parquet.buildColumnReader(leaf.columnIndex())
                .batchSize(Math.clamp(VALUES_IN_BATCH / (values / rows), 1, ROWS_IN_BATCH))
                .build()));
        return reading.getLast();
    }

    private BadInputException missingRows() {
        return new BadInputException(
                file.name(), "the footer claims " + metadata.numRows() + " rows, which its row groups do not hold");
    }

    @Override
    public boolean next() throws IOException {
        if (rowsRead == metadata.numRows()) {
            return false;
        }
        rowsRead++;
        for (ParquetColumn column : reading) {
            if (!column.next()) {
                throw missingRows();
            }
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        try (file;
                parquet) {
            for (ParquetColumn column : reading) {
                column.close();
            }
        }
    }

    /** Maps only the ranges being decoded. Hardwood's own input keeps the whole file mapped, and so resident. */
    private record Ranges(BinaryFile file) implements InputFile {
        @Override
        public void open() {}

        @Override
        public ByteBuffer readRange(long offset, int length) throws IOException {
            // A damaged file can make Hardwood ask for bytes that are not there.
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
