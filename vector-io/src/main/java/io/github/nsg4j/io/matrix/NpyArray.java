package io.github.nsg4j.io.matrix;

import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.file.BinaryFile;
import io.github.nsg4j.io.file.Format;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** NumPy's array format: magic, version, a Python dictionary of type, order and shape, then the values. */
public final class NpyArray implements NamedArray {
    /** Where the array's bytes are: in a file of their own, or packed in an archive. */
    public interface Source {
        long size() throws IOException;

        /** Streams the bytes from the first. */
        InputStream stream() throws IOException;

        /** Gives them for reading in any order. The caller closes the file. */
        BinaryFile file() throws IOException;

        /** Gives rows that lie one after another. */
        default Rows rows(long start, long rows, int rowBytes, ByteOrder order) throws IOException {
            return new PackedRows(file(), start, rows, rowBytes, order);
        }
    }

    private static final int MAX_HEADER_BYTES = 1 << 16;
    private static final int MAX_LABEL_BYTES = 1 << 20;
    private static final int BAND_BYTES = 8 << 20;
    private static final Pattern TYPE = entry("descr", "['\"]([<>|=]?)([a-zA-Z])(\\d{0,8})[^'\"]{0,20}['\"]");
    private static final Pattern FORTRAN_ORDER = entry("fortran_order", "(True|False)");
    private static final Pattern SHAPE = entry("shape", "\\(([\\dL, ]*)\\)");

    private final String place;
    private final Source source;
    private final long dataAt;
    private final long[] sizes;
    private final boolean fortran;
    private final ByteOrder order;
    /** NumPy's letter for the elements, and their bytes or characters. A structured array has V. */
    private final char kind;

    private final int width;

    public NpyArray(String place, Source source) throws IOException {
        this.place = place;
        this.source = source;
        String header;
        try (InputStream in = source.stream()) {
            ByteBuffer start = read(in, 8);
            if (!latin1(start).startsWith(Format.NPY_MAGIC)) {
                throw new BadInputException(place, "not an npy file: it does not start as numpy.save starts one");
            }
            int version = start.get(6);
            if (version < 1 || version > 3) {
                throw new BadInputException(place, "npy version " + version + " is not supported; 1 to 3 are");
            }
            long length = version == 1
                    ? read(in, 2).getChar()
                    : Integer.toUnsignedLong(read(in, 4).getInt());
            if (length > MAX_HEADER_BYTES) {
                throw new BadInputException(
                        place, "the npy header claims " + length + " bytes, far more than a matrix needs");
            }
            header = latin1(read(in, (int) length));
            dataAt = (version == 1 ? 10 : 12) + length;
        }
        Matcher type = TYPE.matcher(header);
        boolean plain = type.find();
        order = plain && type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        kind = plain ? type.group(2).charAt(0) : 'V';
        width = plain ? Integer.parseInt("0" + type.group(3)) : 0;
        sizes = sizes(find(header, SHAPE, "shape"));
        fortran = find(header, FORTRAN_ORDER, "fortran_order").equals("True");
    }

    /** Reads the header of an npy file. */
    public static NpyArray of(Path path) throws IOException {
        BinaryFile.requireRegular(path);
        return new NpyArray(path.toString(), new Source() {
            @Override
            public long size() throws IOException {
                return Files.size(path);
            }

            @Override
            public InputStream stream() throws IOException {
                return Files.newInputStream(path);
            }

            @Override
            public BinaryFile file() throws IOException {
                return new BinaryFile(path);
            }
        });
    }

    private static Pattern entry(String key, String value) {
        return Pattern.compile("['\"]" + key + "['\"]\\s*:\\s*" + value);
    }

    private ByteBuffer read(InputStream in, int count) throws IOException {
        byte[] bytes = in.readNBytes(count);
        if (bytes.length < count) {
            throw BinaryFile.shortHeader(place, source.size());
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static String latin1(ByteBuffer bytes) {
        return StandardCharsets.ISO_8859_1.decode(bytes.duplicate()).toString();
    }

    private String find(String header, Pattern entry, String what) throws BadInputException {
        Matcher found = entry.matcher(header);
        if (!found.find()) {
            throw new BadInputException(place, "the npy header has no " + what);
        }
        return found.group(1);
    }

    private long[] sizes(String tuple) throws BadInputException {
        try {
            // Python 2 wrote long integers with an L.
            return Arrays.stream(tuple.split("[L, ]+", -1))
                    .filter(size -> !size.isEmpty())
                    .mapToLong(Long::parseLong)
                    .toArray();
        } catch (NumberFormatException e) {
            throw new BadInputException(place, "the header claims the impossible shape (" + tuple + ")", e);
        }
    }

    @Override
    public String place() {
        return place;
    }

    @Override
    public long[] sizes() {
        return sizes.clone();
    }

    private Optional<NumberType> numberType() {
        return NumberType.of(kind, width);
    }

    @Override
    public boolean isNumeric() {
        return numberType().isPresent();
    }

    /** Pickled objects count, so that ids saved that way are refused rather than passed over. */
    @Override
    public boolean couldBeIds() {
        return "iuUSO".indexOf(kind) >= 0;
    }

    private BadInputException unsupported(String advice) {
        return new BadInputException(
                place,
                switch (kind) {
                            case 'O' -> "the array holds pickled Python objects";
                            case 'V' -> "there is no plain element type (structured arrays are not supported)";
                            default -> "the element type " + kind + width + " is not supported";
                        }
                        + "; save " + advice);
    }

    @Override
    public MatrixReader matrix() throws IOException {
        NumberType type = numberType().orElseThrow(() -> unsupported("numpy.stack(vectors).astype('float32')"));
        Shape shape = Shape.ofArray(place, sizes, type);
        shape.requireExactly(place, source.size() - dataAt);
        if (!fortran) {
            Rows rows = source.rows(dataAt, shape.rows(), shape.rowBytes(), order);
            return new MatrixReader(rows, place, shape, rows);
        }
        BinaryFile file = source.file();
        StripedRows.Stripes columns = (column, firstRow, rows, band, offset) -> file.fill(
                ByteBuffer.wrap(band, offset, rows * type.bytes()),
                dataAt + (column * shape.rows() + firstRow) * type.bytes());
        return new MatrixReader(
                file, place, shape, new StripedRows(columns, shape, order, 1, shape.rows(), BAND_BYTES));
    }

    @Override
    public Labels labels() throws IOException {
        int bytes = kind == 'U' ? 4 * width : width;
        PackedLabels.Decoder decoder = switch (kind) {
            case 'U' ->
                PackedLabels.strings(
                        bytes, order == ByteOrder.BIG_ENDIAN ? StandardCharsets.UTF_32BE : StandardCharsets.UTF_32LE);
            case 'S' -> PackedLabels.strings(bytes, StandardCharsets.UTF_8);
            default ->
                PackedLabels.integers(numberType()
                        .filter(NumberType::isInteger)
                        .orElseThrow(() -> unsupported("the ids with astype('int64') or astype(str)")));
        };
        long count = idCount();
        if (count < 0) {
            throw new BadInputException(place, "ids must be a list, not an array of shape " + Arrays.toString(sizes));
        }
        long available = source.size() - dataAt;
        if (bytes < 1 || bytes > MAX_LABEL_BYTES || available % bytes != 0 || available / bytes != count) {
            throw new BadInputException(
                    place, "the header claims " + count + " ids of " + bytes + " bytes, and " + available + " follow");
        }
        return new PackedLabels(place, count, source.rows(dataAt, count, bytes, order), decoder);
    }
}
