package io.github.nsg4j.io;

import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgWriter;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One or more vector files read as one list of rows. Their headers are checked against each other first. */
public final class VectorInput {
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

    /** Checks the files' headers, leaving every choice of format and column to the readers. */
    public static VectorInput of(Path... files) throws IOException {
        return of(List.of(files), ReadOptions.of(Role.BASE));
    }

    /** Checks the files' headers. */
    public static VectorInput of(List<Path> files, ReadOptions options) throws IOException {
        if (files.isEmpty()) {
            throw new IllegalArgumentException("name at least one file");
        }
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
            if (headers[i].dimension != headers[0].dimension) {
                throw new BadInputException(
                        file.toString(),
                        "row 0 has dimension " + headers[i].dimension + ", but " + headers[0].file + " has dimension "
                                + headers[0].dimension);
            }
            if ((headers[i].firstLabel == null) != (headers[0].firstLabel == null)) {
                throw new BadInputException("only one of " + headers[0].file + " and " + file
                        + " has an id column; pass --id-column none to number all rows instead");
            }
        }
        return new VectorInput(List.of(headers), options);
    }

    /** The file that messages about the whole input name. */
    public Path firstFile() {
        return headers.getFirst().file;
    }

    /** The length of every vector. */
    public int dimension() {
        return headers.getFirst().dimension;
    }

    /** The first row's id or label, or null when the files have none. */
    @Nullable
    String firstLabel() {
        return headers.getFirst().firstLabel;
    }

    /** The number of rows, when every file states its own. */
    public OptionalLong rows() {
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
    public Map<Metric, Path> statedMetrics() {
        Map<Metric, Path> stated = new LinkedHashMap<>();
        for (Header header : headers) {
            header.metric.ifPresent(metric -> stated.putIfAbsent(metric, header.file));
        }
        return stated;
    }

    /**
     * Adds every row to the writer, without committing, and returns how many there were. Rows get the file's ids when the
     * first is a whole number, its labels as keys otherwise, and the writer's next ids when it has neither.
     *
     * @throws BadInputException if a row is malformed, or an id comes twice. The rows before it have been added
     */
    public long addTo(NsgWriter writer) throws IOException {
        String first = firstLabel();
        boolean labels = first != null && Ids.parse(first).isEmpty();
        return new RowLoader(this, writer, (_, _, _) -> {})
                .load(labels ? RowLoader.Naming.LABELS : RowLoader.Naming.IDS, null);
    }

    /** Streams the rows and returns how many the visitor accepted. */
    long forEach(RowVisitor visitor) throws IOException {
        float[] vector = new float[dimension()];
        long row = 0;
        for (Header header : headers) {
            try (VectorReader reader = VectorFiles.open(header.file, options)) {
                for (; reader.next(vector); row++) {
                    if (Thread.currentThread().isInterrupted()) {
                        throw new InterruptedIOException("interrupted");
                    }
                    if (!visitor.visit(row, vector, reader)) {
                        return row;
                    }
                }
            }
        }
        return row;
    }
}
