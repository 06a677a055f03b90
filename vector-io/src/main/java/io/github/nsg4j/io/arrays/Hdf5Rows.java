package io.github.nsg4j.io.arrays;

import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.file.BinaryFile;
import io.github.nsg4j.io.matrix.NumberType;
import io.github.nsg4j.io.matrix.PackedRows;
import io.github.nsg4j.io.matrix.Rows;
import io.github.nsg4j.io.matrix.Shape;
import io.github.nsg4j.io.matrix.StripedRows;
import io.jhdf.api.Dataset;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.api.dataset.ContiguousDataset;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.object.datatype.EnumDataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.OrderedDataType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;

/** Streams the values of one HDF5 data set. jHDF's own reads would put all of it on the heap. */
final class Hdf5Rows {
    private static final int MAX_BAND_BYTES = 512 << 20;

    private Hdf5Rows() {}

    static Optional<NumberType> numberType(Dataset data) {
        return switch (data.getDataType()) {
            case FixedPoint type -> NumberType.of(type.isSigned() ? 'i' : 'u', type.getSize());
            // bfloat16 is as wide as float16, but has a longer exponent.
            case FloatingPoint type
            when type.getSize() == 2 && type.getExponentSize() == 8 -> Optional.of(NumberType.BFLOAT16);
            case FloatingPoint type -> NumberType.of('f', type.getSize());
            // h5py stores booleans as an enum of one byte.
            case EnumDataType type when type.getSize() == 1 -> Optional.of(NumberType.BOOLEAN);
            default -> Optional.empty();
        };
    }

    static Rows of(BinaryFile file, String place, Dataset data, Shape shape) throws IOException {
        if (data.isEmpty()) {
            throw new BadInputException(place, "the data set claims " + shape + ", but none was written");
        }
        ByteOrder order =
                data.getDataType() instanceof OrderedDataType type ? type.getByteOrder() : ByteOrder.LITTLE_ENDIAN;
        if (data instanceof ContiguousDataset contiguous) {
            long start = data.getHdfFile().getUserBlockSize() + contiguous.getDataAddress();
            shape.requireAtLeast(place, file.size() - start);
            return new PackedRows(file, start, shape.rows(), shape.rowBytes(), order);
        }
        if (data instanceof ChunkedDataset chunked && data.getDimensionsAsLong().length == 2) {
            return chunks(place, chunked, shape, order);
        }
        // What remains is small: a compact data set or a single vector.
        ByteBuffer all = ((DatasetBase) data).getDataBuffer();
        return () -> {
            ByteBuffer row = all.slice().order(order);
            all.position(all.position() + shape.rowBytes());
            return row;
        };
    }

    private static Rows chunks(String place, ChunkedDataset data, Shape shape, ByteOrder order) throws IOException {
        int height = data.getChunkDimensions()[0];
        int width = data.getChunkDimensions()[1];
        int bandBytes = (int) Math.min(MAX_BAND_BYTES, Runtime.getRuntime().maxMemory() / 4);
        if ((long) height * width > bandBytes / shape.type().bytes()) {
            throw new BadInputException(
                    place,
                    "chunks of " + height + " x " + width
                            + " values are too large for the heap; write smaller chunks, or raise -Xmx");
        }
        int widthBytes = width * shape.type().bytes();
        // A data set that was sized but not filled lacks its last chunk.
        chunk(place, data, (shape.rows() - 1) / height * height, 0);
        StripedRows.Stripes stripes = (stripe, firstRow, rows, band, offset) -> {
            int skipped = (int) (firstRow % height);
            byte[] chunk = chunk(place, data, firstRow - skipped, stripe * width);
            if (chunk.length < (skipped + rows) * widthBytes) {
                throw new BadInputException(place + ", row " + firstRow, "a chunk is cut short");
            }
            System.arraycopy(chunk, skipped * widthBytes, band, offset, rows * widthBytes);
        };
        return new StripedRows(stripes, shape, order, width, height, bandBytes);
    }

    private static byte[] chunk(String place, ChunkedDataset data, long row, int column) throws BadInputException {
        try {
            return data.getDecompressedChunk(new int[] {Math.toIntExact(row), column});
        } catch (RuntimeException | OutOfMemoryError e) {
            if (String.valueOf(e.getMessage()).startsWith("No chunk")) {
                throw new BadInputException(
                        place + ", row " + row, "the data set claims this row, but it was never written", e);
            }
            throw BadInputException.damaged(place + ", row " + row, "HDF5", e);
        }
    }
}
