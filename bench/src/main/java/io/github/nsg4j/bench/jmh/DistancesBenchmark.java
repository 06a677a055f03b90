package io.github.nsg4j.bench.jmh;

import io.github.nsg4j.kernels.Distances;
import io.github.nsg4j.kernels.Kernels;
import java.lang.foreign.MemorySegment;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Each method of {@link Distances}. */
@State(Scope.Thread)
public class DistancesBenchmark extends KernelParameters {
    private final float[] out = new float[REGISTER];
    private int width;
    private float scale;
    private float[] query;
    private float[] steps;
    private float[] fourRows;
    private MemorySegment vector;

    @Setup
    public void fill() {
        width = width();
        scale = 1;
        query = floats(width);
        steps = floats(width);
        fourRows = floats(4 * width);
        vector = stored(width);
    }

    @Benchmark
    public float sumOfSquares() {
        return Kernels.DISTANCES.sumOfSquares(query, dimension);
    }

    @Benchmark
    public float squared() {
        return Kernels.DISTANCES.squared(query, dimension, vector, 0, scale);
    }

    @Benchmark
    public float dot() {
        return Kernels.DISTANCES.dot(query, dimension, vector, 0, scale);
    }

    @Benchmark
    public float squaredToBytes() {
        return Kernels.DISTANCES.squaredToBytes(query, steps, width, vector, 0);
    }

    @Benchmark
    public float dotToBytes() {
        return Kernels.DISTANCES.dotToBytes(query, width, vector, 0);
    }

    @Benchmark
    public float[] squaredToFour() {
        Kernels.DISTANCES.squaredToFour(fourRows, 0, width, vector, 0, out);
        return out;
    }
}
