package io.github.nsg4j.bench.jmh;

import io.github.nsg4j.kernels.Distances;
import io.github.nsg4j.kernels.Kernels;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Each method of {@link Distances}. */
@State(Scope.Thread)
public class DistancesBenchmark extends KernelParameters {
    private final float[] out = new float[REGISTER];
    private final long[] offsets = new long[Distances.TOGETHER];
    private int width;
    private float scale;
    private float[] query;
    private float[] steps;
    private long[] bits;
    private MemorySegment vector;

    @Setup
    public void fill() {
        width = width();
        scale = 1;
        query = floats(width);
        steps = floats(width);
        Arrays.setAll(offsets, i -> (long) i * width);
        bits = new long[width / Long.SIZE];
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

    /** An operation is one vector. */
    @Benchmark
    @OperationsPerInvocation(Distances.TOGETHER)
    public float[] squaredToBytes() {
        Kernels.DISTANCES.squaredToBytes(query, steps, width, vector, offsets, offsets.length, out);
        return out;
    }

    /** An operation is one vector. */
    @Benchmark
    @OperationsPerInvocation(Distances.TOGETHER)
    public float[] dotToBytes() {
        Kernels.DISTANCES.dotToBytes(query, width, vector, offsets, offsets.length, out);
        return out;
    }

    @Benchmark
    public float squaredBetweenBytes() {
        return Kernels.DISTANCES.squaredBetweenBytes(steps, width, vector, 0, width);
    }

    @Benchmark
    public int differingBits() {
        return Kernels.DISTANCES.differingBits(bits, bits.length, vector, 0);
    }
}
