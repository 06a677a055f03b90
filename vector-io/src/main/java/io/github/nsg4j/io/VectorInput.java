package io.github.nsg4j.io;

import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.io.file.PartFile;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Vector files and folders of them, read as one list of rows. Their headers are checked against each other first. */
public final class VectorInput {
    /** Sees each row in turn; the array is reused. Returns false to stop. */
    interface RowVisitor {
        boolean visit(long row, float[] vector, VectorReader reader) throws IOException;
    }

    private record Header(
            PartFile part,
            int dimension,
            OptionalLong rows,
            List<StatedMetric> metrics,
            @Nullable String firstLabel) {}

    private final List<Header> headers = new ArrayList<>();
    private final ReadOptions options;
    private final @Nullable Path idFile;
    private final @Nullable String firstLabel;

    private VectorInput(List<Path> paths, ReadOptions options, @Nullable Path idFile) throws IOException {
        if (paths.isEmpty()) {
            throw new IllegalArgumentException("name at least one file");
        }
        this.options = options;
        this.idFile = idFile;
        for (Path path : paths) {
            refusePipe(path);
            int before = headers.size();
            for (PartFile part : PartFile.of(path)) {
                try {
                    add(header(part));
                } catch (BadInputException e) {
                    // A job leaves an empty part for each task that had no rows.
                    if (!e.isEmptyFile() || !Files.isDirectory(path)) {
                        throw e;
                    }
                }
            }
            if (headers.size() == before) {
                throw new BadInputException(path.toString(), "the folder holds no rows");
            }
        }
        firstLabel = idFile == null ? headers.getFirst().firstLabel : firstId(idFile);
    }

    /** Checks the files' headers, leaving every choice of format and column to the readers. */
    public static VectorInput of(Path... files) throws IOException {
        return of(List.of(files), ReadOptions.of(Role.BASE));
    }

    /** Checks the files' headers. */
    public static VectorInput of(List<Path> files, ReadOptions options) throws IOException {
        return new VectorInput(files, options, null);
    }

    /** The same, for rows whose ids or labels are in an {@link IdFile}, in the same order. */
    public static VectorInput of(List<Path> files, ReadOptions options, Path ids) throws IOException {
        return new VectorInput(files, options.withIdColumn(ReadOptions.NO_IDS), ids);
    }

    private static void refusePipe(Path path) throws BadInputException {
        if (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path)) {
            throw new BadInputException(
                    path.toString(), "rows to index are read more than once, so they must be in a file, not a pipe");
        }
    }

    private Header header(PartFile part) throws IOException {
        try (VectorReader reader = open(part)) {
            if (!reader.next(new float[reader.dimension()])) {
                throw BadInputException.noRows(part.file().toString());
            }
            return new Header(part, reader.dimension(), reader.rows(), reader.statedMetrics(), reader.label());
        }
    }

    private void add(Header header) throws BadInputException {
        headers.add(header);
        if (header.dimension != dimension()) {
            throw new BadInputException(
                    header.part.file().toString(),
                    "row 0 has dimension " + header.dimension + ", but " + firstFile() + " has dimension "
                            + dimension());
        }
        if ((header.firstLabel == null) != (headers.getFirst().firstLabel == null)) {
            throw new BadInputException("only one of " + firstFile() + " and " + header.part.file()
                    + " has an id column; pass --id-column none to number all rows instead");
        }
    }

    private static String firstId(Path file) throws IOException {
        refusePipe(file);
        try (IdFile ids = IdFile.open(file)) {
            String first = ids.next();
            if (first == null) {
                throw new BadInputException(file.toString(), "the file holds no ids");
            }
            return first.strip();
        }
    }

    /** The file that messages about the whole input name. */
    public Path firstFile() {
        return headers.getFirst().part.file();
    }

    /** The length of every vector. */
    public int dimension() {
        return headers.getFirst().dimension;
    }

    /** The first row's id or label, or null when the files have none. */
    @Nullable
    String firstLabel() {
        return firstLabel;
    }

    ReadOptions options() {
        return options;
    }

    /** The number of rows, when every file states its own. */
    public OptionalLong rows() {
        return headers.stream().allMatch(header -> header.rows.isPresent())
                ? OptionalLong.of(headers.stream()
                        .mapToLong(header -> header.rows.getAsLong())
                        .sum())
                : OptionalLong.empty();
    }

    /** The distances that the files state. */
    public List<StatedMetric> statedMetrics() {
        return headers.stream().flatMap(header -> header.metrics.stream()).toList();
    }

    /**
     * Adds every row to the writer, without committing, and returns how many there were. Rows get the file's ids when the
     * first is a whole number, its labels as keys otherwise, and the writer's next ids when it has neither.
     *
     * @throws BadInputException if a row is malformed, or an id comes twice. The rows before it may have been added
     */
    public long addTo(NsgWriter writer) throws IOException {
        boolean labels = firstLabel != null && Ids.parse(firstLabel).isEmpty();
        return new RowLoader(this, writer, (_, _, _) -> {})
                .load(labels ? RowLoader.Naming.LABELS : RowLoader.Naming.IDS, null);
    }

    /** Streams the rows of all the files. */
    public VectorReader open() throws IOException {
        return new JoinedReader(this, headers.stream().map(Header::part).toList(), idFile);
    }

    /** Opens one file. The columns that its folders' names hold are not in it. */
    VectorReader open(PartFile part) throws IOException {
        List<String> inFile = options.keep().stream()
                .filter(name -> !part.partition().containsKey(name))
                .toList();
        return VectorFiles.open(part.file(), options.withKeep(inFile));
    }

    /** Streams the rows and returns how many the visitor accepted. */
    long forEach(RowVisitor visitor) throws IOException {
        float[] vector = new float[dimension()];
        long row = 0;
        try (VectorReader reader = open()) {
            for (; reader.next(vector) && visitor.visit(row, vector, reader); row++) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new InterruptedIOException("interrupted");
                }
            }
        }
        return row;
    }
}
