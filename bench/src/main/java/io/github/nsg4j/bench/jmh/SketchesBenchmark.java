package io.github.nsg4j.bench.jmh;

import io.github.nsg4j.kernels.Kernels;
import io.github.nsg4j.kernels.Sketches;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Each method of {@link Sketches}, for a node with 64 candidates. */
@State(Scope.Thread)
public class SketchesBenchmark extends KernelParameters {
    private static final int CANDIDATES = 64;
    private static final int BITS = Integer.SIZE * Sketches.WORDS;

    private final int[] sketches = new int[CANDIDATES * Sketches.WORDS];
    private final float[] lengths = new float[CANDIDATES];
    private final int[] least = new int[CANDIDATES];
    private float[] centre;
    private MemorySegment point;

    @Setup
    public void fill() {
        centre = floats(Math.min(width(), BITS));
        point = stored(centre.length);
        Arrays.fill(lengths, 1);
    }

    /** One candidate. */
    @Benchmark
    public int[] sketch() {
        Kernels.SKETCHES.sketch(centre, centre.length, point, 0, BITS / centre.length, 1, sketches, 0);
        return sketches;
    }

    /** The first candidate against all the others. */
    @Benchmark
    public int[] lower() {
        Kernels.SKETCHES.lower(sketches, lengths, (float) Math.PI / BITS, 0, CANDIDATES, least);
        return least;
    }
}
