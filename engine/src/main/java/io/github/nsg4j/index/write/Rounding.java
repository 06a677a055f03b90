package io.github.nsg4j.index.write;

import io.github.nsg4j.Metric;
import io.github.nsg4j.Storage;
import io.github.nsg4j.graph.Encoding;
import io.github.nsg4j.index.segment.Schema;
import java.util.function.Supplier;

/**
 * Checks each added vector, and brings it to the precision of a {@link Storage}. That alone makes segments small, since
 * they take the narrowest encoding that is exact. One thread at a time.
 */
final class Rounding {
    private static final float LARGEST_HALF = 65_504;

    /** Below this, half floats have fewer than their eleven bits. */
    private static final float LEAST_NORMAL_HALF = 0x1p-14f;

    private final Schema schema;
    private final Storage storage;
    private final float[] rounded;

    Rounding(Schema schema, Storage storage) {
        this.schema = schema;
        this.storage = storage;
        rounded = new float[schema.dimension()];
    }

    /** The values to store, valid until the next call. The given array is left as it is. */
    float[] apply(float[] vector, Supplier<String> name) {
        if (!schema.accepts(vector)) {
            throw schema.refusal(vector, name.get());
        }
        return switch (storage) {
            case FLOAT32 -> vector;
            case FLOAT16 -> toHalves(vector, name);
            case INT8 -> toBytes(vector, name);
            case BITS -> toWholeNumbers(vector, 1);
        };
    }

    private float[] toHalves(float[] vector, Supplier<String> name) {
        int largest = positionOfLargest(vector);
        if (Math.abs(vector[largest]) > LARGEST_HALF) {
            throw refusal(vector, largest, name, "but float16 storage ends at 65,504");
        }
        if (Math.abs(vector[largest]) < LEAST_NORMAL_HALF && !Encoding.FLOAT16.holds(vector)) {
            throw refusal(
                    vector, largest, name, "and nothing larger, but float16 storage loses precision below 6.1e-5");
        }
        for (int i = 0; i < vector.length; i++) {
            rounded[i] = Float.float16ToFloat(Float.floatToFloat16(vector[i]));
        }
        return rounded;
    }

    private float[] toBytes(float[] vector, Supplier<String> name) {
        int misfit = 0;
        while (misfit < vector.length && vector[misfit] == (byte) (int) vector[misfit]) {
            misfit++;
        }
        if (misfit == vector.length) {
            return toWholeNumbers(vector, 1);
        }
        if (schema.metric() != Metric.COSINE) {
            throw refusal(vector, misfit, name, "but int8 storage takes only whole numbers from -128 to 127");
        }
        return toWholeNumbers(vector, (double) Byte.MAX_VALUE / Math.abs(vector[positionOfLargest(vector)]));
    }

    /** Also turns -0.0 into 0, as no encoding of whole numbers has it. */
    private float[] toWholeNumbers(float[] vector, double factor) {
        for (int i = 0; i < vector.length; i++) {
            rounded[i] = (float) Math.rint(factor * vector[i]) + 0f;
        }
        return rounded;
    }

    private static int positionOfLargest(float[] vector) {
        int position = 0;
        for (int i = 1; i < vector.length; i++) {
            if (Math.abs(vector[i]) > Math.abs(vector[position])) {
                position = i;
            }
        }
        return position;
    }

    private static IllegalArgumentException refusal(float[] vector, int position, Supplier<String> name, String why) {
        return new IllegalArgumentException(
                name.get() + " holds " + vector[position] + " at position " + position + ", " + why);
    }
}
