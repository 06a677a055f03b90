package io.github.nsg4j.io.matrix;

import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.VectorReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Reads the rows of any binary matrix, as vectors or as neighbour ids. */
public class MatrixReader implements VectorReader {
    private final Closeable file;
    private final String name;
    private final Shape shape;
    private final Rows source;
    private long row = -1;

    public MatrixReader(Closeable file, String name, Shape shape, Rows source) {
        this.file = file;
        this.name = name;
        this.shape = shape;
        this.source = source;
    }

    /** Takes over from a reader that has read nothing yet. */
    protected MatrixReader(MatrixReader other) {
        this(other.file, other.name, other.shape, other.source);
    }

    @Override
    public int dimension() {
        return shape.columns();
    }

    @Override
    public OptionalLong rows() {
        return OptionalLong.of(shape.rows());
    }

    @Override
    public boolean holdsBytes() {
        return shape.type() == NumberType.UINT8 || shape.type() == NumberType.INT8;
    }

    @Override
    public boolean next(float[] out) throws IOException {
        if (row + 1 == shape.rows()) {
            return false;
        }
        row++;
        shape.type().decode(source.next(), out, shape.columns());
        return true;
    }

    /** Reads all rows as integers, which a detour through float would round. */
    public int[][] neighbours() throws IOException {
        if (!shape.type().isInteger()) {
            throw new BadInputException(name, "neighbour ids must be integers, but the file holds " + shape);
        }
        List<int[]> lists = new ArrayList<>();
        while (row + 1 < shape.rows()) {
            row++;
            ByteBuffer bytes = source.next();
            int[] ids = new int[shape.columns()];
            for (int i = 0; i < ids.length; i++) {
                long id = shape.type().integer(bytes, i);
                ids[i] = (int) id;
                if (ids[i] != id) {
                    throw new BadInputException(place(), "the neighbour id " + id + " does not fit in 32 bits");
                }
            }
            lists.add(ids);
        }
        return lists.toArray(int[][]::new);
    }

    @Override
    public @Nullable String label() {
        return null;
    }

    @Override
    public String place() {
        return row < 0 ? name : name + ", row " + row;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
