package io.github.nsg4j.io;

import io.github.nsg4j.Metric;
import io.github.nsg4j.io.arrays.ArraysReader;
import io.github.nsg4j.io.arrays.Hdf5File;
import io.github.nsg4j.io.arrays.NpzFile;
import io.github.nsg4j.io.arrays.SafetensorsFile;
import io.github.nsg4j.io.columnar.TypedTableReader;
import io.github.nsg4j.io.file.Format;
import io.github.nsg4j.io.matrix.BenchmarkFiles;
import io.github.nsg4j.io.matrix.MatrixReader;
import io.github.nsg4j.io.matrix.NpyArray;
import io.github.nsg4j.io.matrix.Word2VecBinary;
import io.github.nsg4j.io.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Opens vector files of every supported format. A format's library is loaded only when such a file is opened. */
public final class VectorFiles {
    private VectorFiles() {}

    /** Returns the names that {@link ReadOptions#format()} accepts. */
    public static List<String> formats() {
        return Format.names();
    }

    /**
     * Opens a file, or a folder of parts, and checks its header.
     *
     * @throws BadInputException if the file is missing, empty, malformed or ambiguous
     */
    public static VectorReader open(Path file, ReadOptions options) throws IOException {
        if (Files.isDirectory(file)) {
            return VectorInput.of(List.of(file), options).open();
        }
        VectorReader reader = openFile(file, options);
        Metric metric = options.metric();
        boolean hamming = metric == null
                ? reader.statedMetrics().stream()
                        .anyMatch(stated -> stated.metric().equals(Optional.of(Metric.HAMMING)))
                : metric == Metric.HAMMING;
        return hamming && reader.holdsBytes() ? BitsReader.of(reader) : reader;
    }

    private static VectorReader openFile(Path file, ReadOptions options) throws IOException {
        Format format = Format.of(file, options.format());
        if (format.isText()) {
            return TextFiles.open(file, format, options);
        }
        if (format == Format.PARQUET || format == Format.ARROW) {
            return TypedTableReader.open(file, format, options);
        }
        if (!options.keep().isEmpty()) {
            throw new BadInputException(file.toString(), format + " files have no columns to keep");
        }
        if (format == Format.WORD2VEC_BINARY) {
            refuseColumnNames(file, format, options);
            return Word2VecBinary.open(file, options.idColumn() == null);
        }
        return openMatrix(file, format, options.role() == Role.BASE ? "train" : "test", options);
    }

    /** Whether {@link #open} reads this file as HDF5, the one format that holds queries and their neighbours too. */
    public static boolean isHdf5(Path file, ReadOptions options) throws IOException {
        return !Files.isDirectory(file) && Format.of(file, options.format()) == Format.HDF5;
    }

    /**
     * Reads each query's true neighbours from ivecs, ibin, an integer npy or the array {@code neighbors}. A file whose
     * name and first bytes tell nothing is read as ibin, since big-ann-benchmarks gives its truth files no extension.
     */
    public static int[][] readNeighbours(Path file) throws IOException {
        Format format = Format.detect(file).isPresent() ? Format.of(file, null) : Format.IBIN;
        try (MatrixReader reader = openMatrix(file, format, "neighbors", ReadOptions.of(Role.QUERIES))) {
            return reader.neighbours();
        }
    }

    private static MatrixReader openMatrix(Path file, Format format, String usualArray, ReadOptions options)
            throws IOException {
        return switch (format) {
            case HDF5 -> ArraysReader.open(new Hdf5File(file), usualArray, options);
            case NPZ -> ArraysReader.open(new NpzFile(file), usualArray, options);
            case SAFETENSORS -> ArraysReader.open(new SafetensorsFile(file), usualArray, options);
            default -> {
                refuseColumnNames(file, format, options);
                yield format == Format.NPY ? NpyArray.of(file).matrix() : BenchmarkFiles.open(file, format);
            }
        };
    }

    private static void refuseColumnNames(Path file, Format format, ReadOptions options) throws BadInputException {
        boolean namesIds = options.idColumn() != null && !options.idColumn().equals(ReadOptions.NO_IDS);
        if (options.vectorColumn() != null || namesIds) {
            throw new BadInputException(file.toString(), format + " files have no named columns to choose from");
        }
    }
}
