package io.github.nsg4j.io.matrix;

import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.file.BinaryFile;
import io.github.nsg4j.io.file.Format;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** NumPy's array file: magic, version, a Python dictionary of type, order and shape, then the values. */
public final class NpyFile {

    private static final int MAX_HEADER_BYTES = 1 << 16;
    private static final int BAND_BYTES = 8 << 20;
    private static final Pattern TYPE = entry("descr", "['\"]([<>|=]?)([a-zA-Z])(\\d{0,9})[^'\"]{0,20}['\"]");
    private static final Pattern FORTRAN_ORDER = entry("fortran_order", "(True|False)");
    private static final Pattern SHAPE = entry("shape", "\\(([\\dL, ]*)\\)");

    private NpyFile() {}

    private static Pattern entry(String key, String value) {
        return Pattern.compile("['\"]" + key + "['\"]\\s*:\\s*" + value);
    }

    public static MatrixReader open(BinaryFile file) throws IOException {
        String name = file.name();
        ByteBuffer start = file.header(0, 12);
        if (!latin1(start).startsWith(Format.NPY_MAGIC)) {
            throw new BadInputException(name, "not an npy file: it does not start as numpy.save starts one");
        }
        int version = start.get(6);
        if (version < 1 || version > 3) {
            throw new BadInputException(name, "npy version " + version + " is not supported; 1 to 3 are");
        }
        int headerAt = version == 1 ? 10 : 12;
        long length = version == 1 ? start.getChar(8) : Integer.toUnsignedLong(start.getInt(8));
        if (length > MAX_HEADER_BYTES) {
            throw new BadInputException(
                    name, "the npy header claims " + length + " bytes, far more than a matrix needs");
        }
        String header = latin1(file.header(headerAt, (int) length));

        Matcher type = find(name, header, TYPE, "plain element type (structured arrays are not supported)");
        ByteOrder order = type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        Shape shape = shape(name, find(name, header, SHAPE, "shape").group(1), numberType(name, type));
        boolean fortran =
                find(name, header, FORTRAN_ORDER, "fortran_order").group(1).equals("True");
        long dataAt = headerAt + length;
        shape.requireExactly(name, file.size() - dataAt);
        return new MatrixReader(
                file,
                name,
                shape,
                fortran
                        ? byColumns(file, dataAt, shape, order)
                        : new PackedRows(file, dataAt, shape.rows(), shape.rowBytes(), order));
    }

    private static String latin1(ByteBuffer bytes) {
        return StandardCharsets.ISO_8859_1.decode(bytes.duplicate()).toString();
    }

    private static Matcher find(String name, String header, Pattern entry, String what) throws BadInputException {
        Matcher found = entry.matcher(header);
        if (!found.find()) {
            throw new BadInputException(name, "the npy header has no " + what);
        }
        return found;
    }

    private static NumberType numberType(String name, Matcher type) throws BadInputException {
        char kind = type.group(2).charAt(0);
        return NumberType.of(kind, Integer.parseInt("0" + type.group(3)))
                .orElseThrow(() -> new BadInputException(
                        name,
                        (kind == 'O'
                                        ? "the array holds pickled Python objects"
                                        : "the element type " + kind + type.group(3) + " is not supported")
                                + "; save numpy.stack(vectors).astype('float32')"));
    }

    private static Shape shape(String name, String tuple, NumberType type) throws BadInputException {
        long[] sizes;
        try {
            // Python 2 wrote long integers with an L.
            sizes = Arrays.stream(tuple.split("[L, ]+", -1))
                    .filter(size -> !size.isEmpty())
                    .mapToLong(Long::parseLong)
                    .toArray();
        } catch (NumberFormatException e) {
            throw new BadInputException(name, "the header claims the impossible shape (" + tuple + ")", e);
        }
        return Shape.ofArray(name, sizes, type);
    }

    private static Rows byColumns(BinaryFile file, long dataAt, Shape shape, ByteOrder order) {
        int bytes = shape.type().bytes();
        return new StripedRows(
                (column, firstRow, rows, band, offset) -> file.fill(
                        ByteBuffer.wrap(band, offset, rows * bytes),
                        dataAt + (column * shape.rows() + firstRow) * bytes),
                shape,
                order,
                1,
                shape.rows(),
                BAND_BYTES);
    }
}
