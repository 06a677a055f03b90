package io.github.nsg4j.cli.output;

import static org.apache.parquet.schema.LogicalTypeAnnotation.stringType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timestampType;

import io.github.nsg4j.AttributeType;
import io.github.nsg4j.cli.output.Answer.Neighbour;
import io.github.nsg4j.io.BadInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** Answers as Parquet, with a row for each neighbour. The first query's name decides whether queries are text. */
final class ParquetResults implements ResultWriter {
    /** A row group waits on the heap. */
    private static final long ROW_GROUP_BYTES = 8 << 20;

    private static final int QUERY = 0;
    private static final int RANK = 1;
    private static final int ID = 2;
    private static final int DISTANCE = 3;

    private final OutputStream out;
    private final ResultColumns columns;
    private final List<String> attributes;
    private final boolean labels;
    private @Nullable Started started;

    private record Started(MessageType schema, ParquetWriter<Group> rows) {}

    ParquetResults(OutputStream out, ResultColumns columns, boolean labels) {
        this.out = out;
        this.columns = columns;
        this.labels = labels;
        attributes = columns.names();
    }

    @Override
    public void write(Answer answer) throws IOException {
        Started file = start(answer.query().label() != null);
        int rank = 0;
        for (Neighbour neighbour : answer.neighbours()) {
            Group row = new SimpleGroup(file.schema);
            addName(row, QUERY, answer.query());
            row.add(RANK, ++rank);
            addName(row, ID, neighbour.name());
            row.add(DISTANCE, neighbour.distance());
            for (int i = 0; i < attributes.size(); i++) {
                addValue(row, DISTANCE + 1 + i, neighbour.attributes().get(attributes.get(i)));
            }
            file.rows.write(row);
        }
    }

    @Override
    public void finish() throws IOException {
        start(false).rows.close();
    }

    private Started start(boolean labelledQueries) throws IOException {
        if (started == null) {
            MessageType schema = schema(labelledQueries);
            started = new Started(
                    schema,
                    ExampleParquetWriter.builder(new Destination(out))
                            .withConf(new PlainParquetConfiguration())
                            .withType(schema)
                            .withRowGroupSize(ROW_GROUP_BYTES)
                            .build());
        }
        return started;
    }

    private MessageType schema(boolean labelledQueries) {
        List<Type> fields = new ArrayList<>(List.of(
                field("query", labelledQueries ? AttributeType.TEXT : AttributeType.WHOLE_NUMBER),
                Types.optional(PrimitiveTypeName.INT32).named("rank"),
                field("id", labels ? AttributeType.TEXT : AttributeType.WHOLE_NUMBER),
                Types.optional(PrimitiveTypeName.FLOAT).named("distance")));
        for (String attribute : attributes) {
            fields.add(field(
                    unused(attribute, fields),
                    Objects.requireNonNull(columns.types().get(attribute))));
        }
        return new MessageType("results", fields);
    }

    private static String unused(String name, List<Type> fields) {
        return fields.stream().anyMatch(field -> field.getName().equals(name)) ? unused(name + "_", fields) : name;
    }

    private static Type field(String name, AttributeType type) {
        return switch (type) {
            case TEXT ->
                Types.optional(PrimitiveTypeName.BINARY).as(stringType()).named(name);
            case WHOLE_NUMBER -> Types.optional(PrimitiveTypeName.INT64).named(name);
            case DECIMAL -> Types.optional(PrimitiveTypeName.DOUBLE).named(name);
            case BOOLEAN -> Types.optional(PrimitiveTypeName.BOOLEAN).named(name);
            case TIMESTAMP ->
                Types.optional(PrimitiveTypeName.INT64)
                        .as(timestampType(true, TimeUnit.MICROS))
                        .named(name);
            case EMPTY_LIST -> field(name, AttributeType.TEXT_LIST);
            default ->
                Types.optionalList().element(field("element", type.element())).named(name);
        };
    }

    private static void addName(Group row, int column, RowName name) throws IOException {
        Type type = row.getType().getType(column);
        if (stringType().equals(type.getLogicalTypeAnnotation())) {
            row.add(column, name.text());
        } else if (name.label() == null) {
            row.add(column, name.id());
        } else {
            throw new IOException(
                    "the " + type.getName() + " " + BadInputException.quoted(name.text())
                            + " is text and the first was a number, but a Parquet column has one type; write CSV or JSON Lines");
        }
    }

    private static void addValue(Group row, int column, @Nullable Object value) {
        switch (value) {
            case null -> {}
            case Long number -> row.add(column, number);
            case Double number -> row.add(column, number);
            case Boolean flag -> row.add(column, flag);
            case Instant time -> row.add(column, ChronoUnit.MICROS.between(Instant.EPOCH, time));
            case List<?> elements -> {
                Group list = row.addGroup(column);
                elements.forEach(element -> addValue(list.addGroup(0), 0, element));
            }
            default -> row.add(column, value.toString());
        }
    }

    /** A stream that is flushed at the end, and left open. */
    private static final class Destination extends PositionOutputStream implements org.apache.parquet.io.OutputFile {
        private final OutputStream out;
        private long position;

        Destination(OutputStream out) {
            this.out = out;
        }

        @Override
        public PositionOutputStream create(long blockSizeHint) {
            return this;
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSizeHint) {
            return this;
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public void write(int value) throws IOException {
            out.write(value);
            position++;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(bytes, offset, length);
            position += length;
        }

        @Override
        public void close() throws IOException {
            out.flush();
        }
    }
}
