package io.github.nsg4j.cli.output;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Optional;

/** The forms that search results can take. */
public enum ResultFormat {
    TABLE,
    CSV,
    TSV,
    JSONL,
    PARQUET,
    IVECS,
    NPY;

    public static Optional<ResultFormat> ofFile(Path file) {
        return Optional.ofNullable(
                switch (Text.extension(file)) {
                    case "txt" -> TABLE;
                    case "csv" -> CSV;
                    case "tsv" -> TSV;
                    case "jsonl", "ndjson", "json" -> JSONL;
                    case "parquet" -> PARQUET;
                    case "ivecs" -> IVECS;
                    case "npy" -> NPY;
                    default -> null;
                });
    }

    /** Whether it holds nothing but a row of ids for each query. */
    public boolean isMatrix() {
        return this == IVECS || this == NPY;
    }

    /** A matrix gets at least {@code width} columns. Typed ids are text when the index has {@code labels}. */
    public ResultWriter writer(OutputStream out, ResultColumns columns, int width, boolean labels, boolean stats)
            throws IOException {
        return switch (this) {
            case TABLE -> new TextResults.AsTable(out, columns);
            case CSV -> new TextResults.AsCsv(out, columns, ',');
            case TSV -> new TextResults.AsCsv(out, columns, '\t');
            case JSONL -> new TextResults.AsJsonLines(out, columns, stats);
            case PARQUET -> new ParquetResults(out, columns, labels);
            case IVECS -> new MatrixResults.AsIvecs(out, width);
            case NPY -> labels ? new MatrixResults.AsNpyLabels(out, width) : new MatrixResults.AsNpyIds(out, width);
        };
    }
}
