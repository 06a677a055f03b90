package io.github.nsg4j.io;

import io.github.nsg4j.io.matrix.Shape;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Reads rows of bytes as zeros and ones, undoing {@code numpy.packbits}. */
final class BitsReader implements VectorReader {
    private final VectorReader packed;
    private final float[] bytes;

    private BitsReader(VectorReader packed) {
        this.packed = packed;
        bytes = new float[packed.dimension()];
    }

    /** The result closes {@code packed}, and so does a failure. */
    static VectorReader of(VectorReader packed) throws IOException {
        if (packed.dimension() > Shape.MAX_DIMENSION / Byte.SIZE) {
            try (packed) {
                throw new BadInputException(
                        packed.place(),
                        "a row of " + packed.dimension()
                                + " bytes packs more than the 65,536 bits that a vector may have");
            }
        }
        return new BitsReader(packed);
    }

    @Override
    public int dimension() {
        return Byte.SIZE * bytes.length;
    }

    @Override
    public boolean next(float[] out) throws IOException {
        if (!packed.next(bytes)) {
            return false;
        }
        int at = 0;
        for (float value : bytes) {
            for (int shift = Byte.SIZE - 1; shift >= 0; shift--) {
                out[at++] = (float) (((int) value >> shift) & 1);
            }
        }
        return true;
    }

    @Override
    public OptionalLong rows() {
        return packed.rows();
    }

    @Override
    public List<StatedMetric> statedMetrics() {
        return packed.statedMetrics();
    }

    @Override
    public @Nullable String label() {
        return packed.label();
    }

    @Override
    public Map<String, @Nullable Object> attributes() throws IOException {
        return packed.attributes();
    }

    @Override
    public String place() {
        return packed.place();
    }

    @Override
    public void close() throws IOException {
        packed.close();
    }
}
