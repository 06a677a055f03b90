package io.github.nsg4j.io;

import io.github.nsg4j.io.arrays.Hdf5Reader;
import io.github.nsg4j.io.columnar.ParquetReader;
import io.github.nsg4j.io.file.BinaryFile;
import io.github.nsg4j.io.file.Format;
import io.github.nsg4j.io.matrix.BenchmarkFiles;
import io.github.nsg4j.io.matrix.MatrixReader;
import io.github.nsg4j.io.matrix.NpyFile;
import io.github.nsg4j.io.matrix.NumberType;
import io.github.nsg4j.io.text.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Opens vector files of every supported format. A format's library is loaded only when such a file is opened. */
public final class VectorFiles {
    private VectorFiles() {}

    /** Returns the names that {@link ReadOptions#format()} accepts. */
    public static List<String> formats() {
        return Format.names();
    }

    /**
     * Opens a file and checks its header.
     *
     * @throws BadInputException if the file is missing, empty, malformed or ambiguous
     */
    public static VectorReader open(Path file, ReadOptions options) throws IOException {
        Format format = Format.of(file, options.format());
        if (format.isText()) {
            return TextFiles.open(file, format, options);
        }
        if (format == Format.PARQUET) {
            return ParquetReader.open(file, options);
        }

        boolean namesIds = options.idColumn() != null && !options.idColumn().equals(ReadOptions.NO_IDS);
        if (format != Format.HDF5 && (options.vectorColumn() != null || namesIds)) {
            throw new BadInputException(file.toString(), format + " files have no named columns to choose from");
        }
        return openMatrix(file, format, options.role() == Role.BASE ? "train" : "test", options);
    }

    /** Whether {@link #open} reads this file as HDF5, the one format that holds queries and their neighbours too. */
    public static boolean isHdf5(Path file, ReadOptions options) throws IOException {
        return Format.of(file, options.format()) == Format.HDF5;
    }

    /** Reads each query's true neighbours from ivecs, ibin, an integer npy or the HDF5 data set {@code neighbors}. */
    public static int[][] readNeighbours(Path file) throws IOException {
        try (MatrixReader reader = openMatrix(file, Format.of(file, null), "neighbors", ReadOptions.of(Role.QUERIES))) {
            return reader.neighbours();
        }
    }

    private static MatrixReader openMatrix(Path path, Format format, String hdf5Set, ReadOptions options)
            throws IOException {
        BinaryFile file = new BinaryFile(path);
        try {
            return switch (format) {
                case FVECS -> BenchmarkFiles.vecs(file, NumberType.FLOAT32);
                case BVECS -> BenchmarkFiles.vecs(file, NumberType.UINT8);
                case IVECS -> BenchmarkFiles.vecs(file, NumberType.INT32);
                case FBIN -> BenchmarkFiles.bin(file, NumberType.FLOAT32);
                case U8BIN -> BenchmarkFiles.bin(file, NumberType.UINT8);
                case I8BIN -> BenchmarkFiles.bin(file, NumberType.INT8);
                case IBIN -> BenchmarkFiles.bin(file, NumberType.INT32);
                case NPY -> NpyFile.open(file);
                case HDF5 -> Hdf5Reader.open(file, hdf5Set, options);
                default ->
                    throw new BadInputException(
                            file.name(), "neighbours are read from ivecs, ibin, npy or HDF5 files, not " + format);
            };
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }
}
