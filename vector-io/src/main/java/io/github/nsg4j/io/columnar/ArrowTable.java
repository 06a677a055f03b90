package io.github.nsg4j.io.columnar;

import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.columns.Column;
import io.github.nsg4j.io.columns.ColumnChoice;
import io.github.nsg4j.io.file.BinaryFile;
import io.github.nsg4j.io.file.Format;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.jspecify.annotations.Nullable;

/** An Arrow file (Feather version 2) or stream, read with Apache Arrow one record batch at a time. */
final class ArrowTable implements TypedTable {
    private static final String NEEDED_OPTION = "--add-opens=java.base/java.nio=ALL-UNNAMED";

    private final BinaryFile file;
    private final BufferAllocator memory;
    private final ArrowReader reader;
    private final VectorSchemaRoot batch;
    private final List<Column> columns = new ArrayList<>();
    private final List<ArrowColumn> values = new ArrayList<>();
    private int row = -1;

    private ArrowTable(BinaryFile file, boolean isStream) throws IOException {
        this.file = file;
        memory = new RootAllocator();
        reader = isStream
                ? new ArrowStreamReader(file.channel(), memory, CommonsCompressionFactory.INSTANCE)
                : new ArrowFileReader(file.channel(), memory, CommonsCompressionFactory.INSTANCE);
        batch = reader.getVectorSchemaRoot();
        collect("", List.of(), batch.getFieldVectors());
    }

    static TypedTable open(BinaryFile file) throws IOException {
        String start = StandardCharsets.ISO_8859_1.decode(file.header(0, 8)).toString();
        if (start.startsWith("FEA1")) {
            throw new BadInputException(file.name(), "this is Feather version 1; write it again as version 2");
        }
        // Without this, Arrow fails in a class initialiser.
        if (!Object.class.getModule().isOpen("java.nio", RootAllocator.class.getModule())) {
            throw new BadInputException(file.name(), "Apache Arrow needs the JVM option " + NEEDED_OPTION);
        }
        return new ArrowTable(file, !start.startsWith(Format.ARROW_MAGIC));
    }

    private void collect(String group, List<FieldVector> structs, List<FieldVector> fields) {
        for (FieldVector field : fields) {
            if (field instanceof StructVector) {
                collect(
                        Column.path(group, field.getName()),
                        Stream.concat(structs.stream(), Stream.of(field)).toList(),
                        field.getChildrenFromFields());
            } else {
                ArrowColumn column = new ArrowColumn(field, structs, reader, () -> row);
                columns.add(column.describe(columns.size(), group));
                values.add(column);
            }
        }
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public OptionalLong rows() {
        return OptionalLong.empty();
    }

    @Override
    public @Nullable String pandasMetadata() {
        return batch.getSchema().getCustomMetadata().get("pandas");
    }

    @Override
    public Values values(Column column) throws BadInputException {
        if (!values.get(column.position()).isReadable()) {
            throw ColumnChoice.cannotKeep(file.name(), column.path());
        }
        return values.get(column.position());
    }

    @Override
    public boolean next() throws IOException {
        for (row++; row >= batch.getRowCount(); row = 0) {
            if (!reader.loadNextBatch()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        try (file) {
            reader.close();
            // A batch that failed to load stays allocated, and closing would hide that failure behind another.
            if (memory.getAllocatedMemory() == 0) {
                memory.close();
            }
        }
    }
}
