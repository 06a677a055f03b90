package io.github.nsg4j.io.arrays;

import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.ReadOptions;
import io.github.nsg4j.io.StatedMetric;
import io.github.nsg4j.io.matrix.Labels;
import io.github.nsg4j.io.matrix.MatrixReader;
import io.github.nsg4j.io.matrix.NamedArray;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Picks the matrix and its ids from a file of named arrays, and reads them side by side. */
public final class ArraysReader extends MatrixReader {
    private static final Set<String> BENCHMARK_SETS = Set.of("train", "test", "neighbors", "distances");
    private static final Pattern ID_NAME = Pattern.compile("(?is)(.*/)?(id|key)s?");

    private final ArrayFile file;
    private final @Nullable Labels ids;
    private @Nullable String label;

    private ArraysReader(ArrayFile file, MatrixReader matrix, @Nullable Labels ids) {
        super(matrix);
        this.file = file;
        this.ids = ids;
    }

    /**
     * Opens the array that the options name, else the one called {@code usual}, else the only matrix. The reader closes
     * the file, and so does a failure.
     */
    public static MatrixReader open(ArrayFile file, String usual, ReadOptions options) throws IOException {
        MatrixReader matrix = null;
        try {
            String wanted = options.vectorColumn();
            String name = wanted != null ? existing(file, wanted) : findMatrix(file, usual);
            matrix = array(file, name).matrix();
            NamedArray ids = findIds(file, name, matrix.rows().orElseThrow(), options.idColumn());
            return new ArraysReader(file, matrix, ids == null ? null : ids.labels());
        } catch (IOException | RuntimeException e) {
            try (file;
                    MatrixReader _ = matrix) {
                throw e;
            }
        }
    }

    private static String existing(ArrayFile file, String path) throws BadInputException {
        String name = path.replaceFirst("^/", "");
        if (!file.arrays().containsKey(name)) {
            throw new BadInputException(
                    file.name(),
                    "there is no data set '" + path + "'; the file has "
                            + file.arrays().keySet());
        }
        return name;
    }

    private static NamedArray array(ArrayFile file, String name) {
        return Objects.requireNonNull(file.arrays().get(name));
    }

    private static List<String> names(ArrayFile file, Predicate<String> test) {
        return file.arrays().keySet().stream().filter(test).toList();
    }

    private static String findMatrix(ArrayFile file, String usual) throws BadInputException {
        if (file.arrays().keySet().containsAll(Set.of("indices", "indptr"))) {
            throw new BadInputException(file.name(), "it holds a sparse matrix; save it with its zeros, by toarray()");
        }
        List<String> found = names(
                file, name -> name.equalsIgnoreCase(usual) || file.arrays().size() == 1);
        if (found.isEmpty()) {
            found = names(
                    file,
                    name -> array(file, name).isNumeric()
                            && array(file, name).sizes().length == 2
                            && !ID_NAME.matcher(name).matches());
        }
        if (found.size() == 1) {
            return found.getFirst();
        }
        throw new BadInputException(
                file.name(),
                "there is no data set '" + usual + "', and "
                        + (found.isEmpty()
                                ? "no numeric matrix among " + file.arrays().keySet()
                                : "several matrices: " + found + "; name one with --vector-column"));
    }

    private static @Nullable NamedArray findIds(ArrayFile file, String matrix, long rows, @Nullable String wanted)
            throws BadInputException {
        if (wanted == null) {
            if (BENCHMARK_SETS.contains(matrix) && file.arrays().containsKey("test")) {
                return null;
            }
            List<String> found = names(
                    file,
                    name -> ID_NAME.matcher(name).matches() && array(file, name).idCount() == rows);
            if (found.size() > 1) {
                throw new BadInputException(
                        file.name(), "several data sets could hold the ids: " + found + "; name one with --id-column");
            }
            return found.isEmpty() ? null : array(file, found.getFirst());
        }
        if (wanted.equals(ReadOptions.NO_IDS) && !file.arrays().containsKey(wanted)) {
            return null;
        }
        NamedArray ids = array(file, existing(file, wanted));
        if (ids.idCount() != rows) {
            throw new BadInputException(
                    ids.place(), "ids must be a list of " + rows + " integers or strings, one for each row");
        }
        return ids;
    }

    @Override
    public List<StatedMetric> statedMetrics() {
        return file.statedMetrics();
    }

    @Override
    public boolean next(float[] out) throws IOException {
        boolean found = super.next(out);
        if (found && ids != null) {
            label = ids.next();
        }
        return found;
    }

    @Override
    public @Nullable String label() {
        return label;
    }

    @Override
    public void close() throws IOException {
        try (file;
                Labels _ = ids) {
            super.close();
        }
    }
}
