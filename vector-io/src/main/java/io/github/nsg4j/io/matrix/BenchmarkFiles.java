package io.github.nsg4j.io.matrix;

import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.file.BinaryFile;
import io.github.nsg4j.io.file.Format;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;

/** The little-endian formats of the TEXMEX corpus (fvecs and kin) and of big-ann-benchmarks (fbin and kin). */
public final class BenchmarkFiles {
    private BenchmarkFiles() {}

    public static MatrixReader open(Path path, Format format) throws IOException {
        BinaryFile file = new BinaryFile(path);
        try {
            return switch (format) {
                case FVECS -> vecs(file, NumberType.FLOAT32);
                case BVECS -> vecs(file, NumberType.UINT8);
                case IVECS -> vecs(file, NumberType.INT32);
                case FBIN -> bin(file, NumberType.FLOAT32);
                case U8BIN -> bin(file, NumberType.UINT8);
                case I8BIN -> bin(file, NumberType.INT8);
                case IBIN -> bin(file, NumberType.INT32);
                default ->
                    throw new BadInputException(
                            file.name(), "neighbours are read from ivecs, ibin, npy or HDF5 files, not " + format);
            };
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** Each row is a 32-bit dimension and that many values. */
    private static MatrixReader vecs(BinaryFile file, NumberType type) throws IOException {
        int dimension = Shape.checkedDimension(
                file.name() + ", row 0", file.header(0, 4).getInt());
        int rowBytes = 4 + dimension * type.bytes();
        long count = file.size() / rowBytes;
        Rows packed = new PackedRows(file, 0, count, rowBytes, ByteOrder.LITTLE_ENDIAN);
        Rows rows = new Rows() {
            private long row;

            @Override
            public ByteBuffer next() throws IOException {
                ByteBuffer bytes = packed.next();
                requireDimension(file, row++, bytes.getInt(), dimension);
                return bytes;
            }
        };
        long spare = file.size() % rowBytes;
        if (spare != 0) {
            // The cause is either a row of another dimension, which this finds, or a short file.
            for (long row = 0; row < count; row++) {
                rows.next();
            }
            if (spare >= 4) {
                requireDimension(file, count, file.header(count * rowBytes, 4).getInt(), dimension);
            }
            throw new BadInputException(
                    file.name() + ", row " + count,
                    "the file is cut short: this row has " + spare + " of its " + rowBytes + " bytes");
        }
        return new MatrixReader(file, file.name(), new Shape(count, dimension, type), rows);
    }

    private static void requireDimension(BinaryFile file, long row, int found, int expected) throws BadInputException {
        if (found != expected) {
            throw Shape.wrongDimension(file.name() + ", row " + row, found, expected);
        }
    }

    /** A 32-bit row count and dimension, then the values. */
    private static MatrixReader bin(BinaryFile file, NumberType type) throws IOException {
        ByteBuffer header = file.header(0, 8);
        Shape shape = Shape.checked(file.name(), Integer.toUnsignedLong(header.getInt()), header.getInt(), type);
        long available = file.size() - 8;
        // A ground-truth file carries a float32 distance for each id, after all the ids.
        boolean withDistances = type == NumberType.INT32 && available == 2 * shape.rows() * shape.rowBytes();
        if (!withDistances) {
            shape.requireExactly(file.name(), available);
        }
        return new MatrixReader(
                file,
                file.name(),
                shape,
                new PackedRows(file, 8, shape.rows(), shape.rowBytes(), ByteOrder.LITTLE_ENDIAN));
    }
}
