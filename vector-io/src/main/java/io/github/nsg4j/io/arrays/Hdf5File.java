package io.github.nsg4j.io.arrays;

import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.StatedMetric;
import io.github.nsg4j.io.file.BinaryFile;
import io.github.nsg4j.io.matrix.Labels;
import io.github.nsg4j.io.matrix.MatrixReader;
import io.github.nsg4j.io.matrix.NamedArray;
import io.github.nsg4j.io.matrix.NumberType;
import io.github.nsg4j.io.matrix.Shape;
import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.object.datatype.FixedPoint;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The data sets of an HDF5 file, and the distance that a benchmark file states. */
public final class Hdf5File implements ArrayFile {
    private static final int MAX_DEPTH = 16;
    private static final int IDS_AT_ONCE = 1 << 16;

    private final BinaryFile file;
    private final Map<String, NamedArray> arrays = new TreeMap<>();
    private final List<StatedMetric> metrics;

    public Hdf5File(Path path) throws IOException {
        Hdf5Filters.install();
        file = new BinaryFile(path);
        try {
            // Given a channel rather than a path, jHDF reads chunks instead of mapping them. The file closes it.
            HdfFile hdf = new HdfFile(file.channel(), path.toUri());
            collect(hdf, 0);
            Attribute distance = hdf.getAttribute("distance");
            metrics = distance != null && distance.getData() instanceof String text
                    ? List.of(new StatedMetric(name(), text))
                    : List.of();
        } catch (RuntimeException | OutOfMemoryError e) {
            file.close();
            // jHDF allocates whatever length a damaged file states.
            throw String.valueOf(e.getMessage()).startsWith("No valid HDF5 signature")
                    ? new BadInputException(name(), "not an HDF5 file", e)
                    : BadInputException.damaged(name(), "HDF5", e);
        }
    }

    /** Links are not followed: they repeat a data set or lead to another file. */
    private void collect(Group group, int depth) {
        for (Node node : group) {
            if (node instanceof Dataset data) {
                String path = data.getPath().substring(1);
                arrays.put(path, new DataSet(name() + ", data set " + path, data));
            } else if (node instanceof Group inner && depth < MAX_DEPTH) {
                collect(inner, depth + 1);
            }
        }
    }

    @Override
    public String name() {
        return file.name();
    }

    @Override
    public Map<String, NamedArray> arrays() {
        return arrays;
    }

    @Override
    public List<StatedMetric> statedMetrics() {
        return metrics;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private final class DataSet implements NamedArray {
        private final String place;
        private final Dataset data;
        private final long[] sizes;
        private final Optional<NumberType> type;
        private final boolean couldBeIds;

        DataSet(String place, Dataset data) {
            this.place = place;
            this.data = data;
            sizes = data.getDimensionsAsLong();
            type = Hdf5Rows.numberType(data);
            couldBeIds = sizes.length == 1
                    && (data.getDataType() instanceof FixedPoint || data.getJavaType() == String.class);
        }

        @Override
        public String place() {
            return place;
        }

        @Override
        public long[] sizes() {
            return sizes.clone();
        }

        @Override
        public boolean isNumeric() {
            return type.isPresent();
        }

        @Override
        public boolean couldBeIds() {
            return couldBeIds;
        }

        @Override
        public MatrixReader matrix() throws IOException {
            Shape shape = Shape.ofArray(
                    place, sizes, type.orElseThrow(() -> new BadInputException(place, "its elements are not numbers")));
            try {
                return new MatrixReader(file, place, shape, Hdf5Rows.of(file, place, data, shape));
            } catch (RuntimeException | OutOfMemoryError e) {
                throw BadInputException.damaged(place, "HDF5", e);
            }
        }

        @Override
        public Labels labels() {
            return new Labels() {
                private Object batch = new String[0];
                private long read;

                @Override
                public @Nullable String next() throws IOException {
                    if (read == sizes[0]) {
                        return null;
                    }
                    try {
                        if (read % IDS_AT_ONCE == 0) {
                            int count = (int) Math.min(IDS_AT_ONCE, sizes[0] - read);
                            batch = data.getData(new long[] {read}, new int[] {count});
                        }
                        return String.valueOf(Array.get(batch, (int) (read++ % IDS_AT_ONCE)));
                    } catch (RuntimeException | OutOfMemoryError e) {
                        throw BadInputException.damaged(place, "HDF5", e);
                    }
                }

                @Override
                public String position() {
                    return "row " + (read - 1);
                }

                @Override
                public void close() {}
            };
        }
    }
}
