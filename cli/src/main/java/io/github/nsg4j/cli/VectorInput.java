package io.github.nsg4j.cli;

import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.cli.formats.BadInputException;
import io.github.nsg4j.cli.formats.ReadOptions;
import io.github.nsg4j.cli.formats.VectorFiles;
import io.github.nsg4j.cli.formats.VectorReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One or more vector files read as one list of rows. Their headers are checked against each other first. */
final class VectorInput {
    /** Sees each row in turn; the array is reused. Returns false to stop. */
    interface RowVisitor {
        boolean visit(long row, float[] vector, VectorReader reader) throws IOException;
    }

    private record Header(
            Path file,
            int dimension,
            OptionalLong rows,
            Optional<Metric> metric,
            @Nullable String firstLabel) {}

    private final List<Header> headers;
    private final ReadOptions options;

    private VectorInput(List<Header> headers, ReadOptions options) {
        this.headers = headers;
        this.options = options;
    }

    static VectorInput inspect(List<Path> files, ReadOptions options) throws IOException {
        Header[] headers = new Header[files.size()];
        for (int i = 0; i < headers.length; i++) {
            Path file = files.get(i);
            if (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file)) {
                throw new BadInputException(
                        file.toString(),
                        "rows to index are read more than once, so they must be in a file, not a pipe");
            }
            try (VectorReader reader = VectorFiles.open(file, options)) {
                if (!reader.next(new float[reader.dimension()])) {
                    throw new BadInputException(file.toString(), "the file has no rows");
                }
                headers[i] = new Header(file, reader.dimension(), reader.rows(), reader.metric(), reader.label());
            }
            requireDimension(file, headers[i].dimension, headers[0].dimension, headers[0].file.toString());
            if ((headers[i].firstLabel == null) != (headers[0].firstLabel == null)) {
                throw new BadInputException("only one of " + headers[0].file + " and " + file
                        + " has an id column; pass --id-column none to number all rows instead");
            }
        }
        return new VectorInput(List.of(headers), options);
    }

    static void requireDimension(Path file, int found, NsgIndex index) throws BadInputException {
        requireDimension(file, found, index.dimension(), "the index");
    }

    private static void requireDimension(Path file, int found, int expected, String other) throws BadInputException {
        if (found != expected) {
            throw new BadInputException(
                    file.toString(), "row 0 has dimension " + found + ", but " + other + " has dimension " + expected);
        }
    }

    Path firstFile() {
        return headers.getFirst().file;
    }

    int dimension() {
        return headers.getFirst().dimension;
    }

    /** The first row's id or label, or null when the files have none. */
    @Nullable
    String firstLabel() {
        return headers.getFirst().firstLabel;
    }

    /** The number of rows, when every file states its own. */
    OptionalLong rows() {
        long rows = 0;
        for (Header header : headers) {
            if (header.rows.isEmpty()) {
                return OptionalLong.empty();
            }
            rows += header.rows.getAsLong();
        }
        return OptionalLong.of(rows);
    }

    /** Each metric that the files state, with the first file that does. */
    Map<Metric, Path> statedMetrics() {
        Map<Metric, Path> stated = new LinkedHashMap<>();
        for (Header header : headers) {
            header.metric.ifPresent(metric -> stated.putIfAbsent(metric, header.file));
        }
        return stated;
    }

    void noteOtherMetrics(Metric used, Terminal terminal) {
        statedMetrics().forEach((metric, file) -> {
            if (metric != used) {
                terminal.note(file + " is meant for " + Text.name(metric) + ", but the index uses " + Text.name(used));
            }
        });
    }

    /** Streams the rows and returns how many the visitor accepted. */
    long forEach(RowVisitor visitor) throws IOException {
        float[] vector = new float[dimension()];
        long row = 0;
        for (Header header : headers) {
            try (VectorReader reader = VectorFiles.open(header.file, options)) {
                for (; reader.next(vector); row++) {
                    Cancellation.check();
                    if (!visitor.visit(row, vector, reader)) {
                        return row;
                    }
                }
            }
        }
        return row;
    }
}
