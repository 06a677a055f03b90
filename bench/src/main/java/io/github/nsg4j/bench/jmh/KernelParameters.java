package io.github.nsg4j.bench.jmh;

import io.github.nsg4j.kernels.Distances;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Seeded operands for the kernels. They stay in the CPU's cache, so these benchmarks time arithmetic alone. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public abstract class KernelParameters {
    /** Kernels write their few results a whole register at a time. */
    static final int REGISTER = 16;

    @Param({"128", "384", "784"})
    int dimension;

    private final SplittableRandom random = new SplittableRandom(1);

    /** The dimension, padded as the engine pads it. */
    int width() {
        return Math.ceilDiv(dimension, Distances.CHUNK) * Distances.CHUNK;
    }

    float[] floats(int count) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = (float) random.nextGaussian();
        }
        return values;
    }

    /** Floats off the heap, aligned as in an index. Read as bytes or codes, they are as good as random. */
    MemorySegment stored(int count) {
        MemorySegment memory = Arena.ofAuto().allocate((long) count * Float.BYTES, 64);
        MemorySegment.copy(floats(count), 0, memory, ValueLayout.JAVA_FLOAT, 0, count);
        return memory;
    }
}
