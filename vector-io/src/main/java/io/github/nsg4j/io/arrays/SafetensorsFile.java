package io.github.nsg4j.io.arrays;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.file.BinaryFile;
import io.github.nsg4j.io.matrix.Labels;
import io.github.nsg4j.io.matrix.MatrixReader;
import io.github.nsg4j.io.matrix.NamedArray;
import io.github.nsg4j.io.matrix.NumberType;
import io.github.nsg4j.io.matrix.PackedLabels;
import io.github.nsg4j.io.matrix.PackedRows;
import io.github.nsg4j.io.matrix.Rows;
import io.github.nsg4j.io.matrix.Shape;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** A safetensors file: a 64-bit length, a JSON object of that length that describes each tensor, then their values. */
public final class SafetensorsFile implements ArrayFile {
    private static final int MAX_HEADER_BYTES = 8 << 20;
    private static final Pattern DTYPE = Pattern.compile("([FIU])(8|16|32|64)");

    private final BinaryFile file;
    private final Map<String, NamedArray> arrays = new TreeMap<>();

    public SafetensorsFile(Path path) throws IOException {
        file = new BinaryFile(path);
        try {
            readHeader();
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e instanceof BadInputException bad ? bad : BadInputException.damaged(name(), "safetensors", e);
        }
    }

    private void readHeader() throws IOException {
        long length = file.header(0, Long.BYTES).getLong();
        if (length < 2 || length > MAX_HEADER_BYTES) {
            throw new BadInputException(
                    name(), "the header claims " + length + " bytes; safetensors headers are read up to 8 MiB");
        }
        try (JsonParser json = new JsonFactory()
                .createParser(file.header(Long.BYTES, (int) length).array())) {
            json.nextToken();
            for (String tensor = json.nextFieldName(); tensor != null; tensor = json.nextFieldName()) {
                if (json.nextToken() == JsonToken.START_OBJECT && !tensor.equals("__metadata__")) {
                    arrays.put(tensor, readTensor(name() + ", tensor " + tensor, json, Long.BYTES + length));
                }
                json.skipChildren();
            }
        }
    }

    private Tensor readTensor(String place, JsonParser json, long dataAt) throws IOException {
        String dtype = "";
        long[] sizes = {};
        long[] offsets = {};
        for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
            json.nextToken();
            switch (field) {
                case "dtype" -> dtype = json.getText();
                case "shape" -> sizes = readNumbers(json);
                case "data_offsets" -> offsets = readNumbers(json);
                default -> {}
            }
            json.skipChildren();
        }
        if (offsets.length != 2 || offsets[0] < 0 || offsets[1] < offsets[0] || offsets[1] > file.size() - dataAt) {
            throw new BadInputException(
                    place, "the file is cut short, or its data_offsets " + Arrays.toString(offsets) + " are wrong");
        }
        return new Tensor(place, dtype, sizes, dataAt + offsets[0], offsets[1] - offsets[0]);
    }

    private static long[] readNumbers(JsonParser json) throws IOException {
        LongStream.Builder numbers = LongStream.builder();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            numbers.add(json.getLongValue());
        }
        return numbers.build().toArray();
    }

    private static Optional<NumberType> numberType(String dtype) {
        Matcher parts = DTYPE.matcher(dtype);
        if (!parts.matches()) {
            return switch (dtype) {
                case "BF16" -> Optional.of(NumberType.BFLOAT16);
                case "BOOL" -> Optional.of(NumberType.BOOLEAN);
                default -> Optional.empty();
            };
        }
        return NumberType.of(Character.toLowerCase(parts.group(1).charAt(0)), Integer.parseInt(parts.group(2)) / 8);
    }

    @Override
    public String name() {
        return file.name();
    }

    @Override
    public Map<String, NamedArray> arrays() {
        return arrays;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private final class Tensor implements NamedArray {
        private final String place;
        private final String dtype;
        private final long[] sizes;
        private final long start;
        private final long bytes;

        Tensor(String place, String dtype, long[] sizes, long start, long bytes) {
            this.place = place;
            this.dtype = dtype;
            this.sizes = sizes;
            this.start = start;
            this.bytes = bytes;
        }

        @Override
        public String place() {
            return place;
        }

        @Override
        public long[] sizes() {
            return sizes.clone();
        }

        @Override
        public boolean isNumeric() {
            return numberType(dtype).isPresent();
        }

        @Override
        public boolean couldBeIds() {
            return numberType(dtype).filter(NumberType::isInteger).isPresent();
        }

        @Override
        public MatrixReader matrix() throws IOException {
            Shape shape = Shape.ofArray(place, sizes, type());
            return new MatrixReader(file, place, shape, rows(shape));
        }

        @Override
        public Labels labels() throws IOException {
            return new PackedLabels(
                    place, idCount(), rows(new Shape(idCount(), 1, type())), PackedLabels.integers(type()));
        }

        private NumberType type() throws BadInputException {
            return numberType(dtype)
                    .orElseThrow(() -> new BadInputException(
                            place, "the element type " + BadInputException.quoted(dtype) + " is not supported"));
        }

        private Rows rows(Shape shape) throws BadInputException {
            shape.requireExactly(place, bytes);
            return new PackedRows(file, start, shape.rows(), shape.rowBytes(), ByteOrder.LITTLE_ENDIAN);
        }
    }
}
