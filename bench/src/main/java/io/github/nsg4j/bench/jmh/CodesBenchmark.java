package io.github.nsg4j.bench.jmh;

import io.github.nsg4j.kernels.Codes;
import io.github.nsg4j.kernels.Kernels;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Each method of {@link Codes}. */
@State(Scope.Thread)
public class CodesBenchmark extends KernelParameters {
    private final int[] planes = new int[Codes.PLANES * Codes.MAX_WORDS];
    private final int[] code = new int[Codes.GROUP * Codes.MAX_WORDS];
    private final float[] out = new float[Codes.GROUP + Codes.LINE];
    private final long[] nodes = LongStream.range(0, Codes.GROUP).toArray();
    private final int[] fieldBits = {3, 3, 2, 2, 2, 2, 2};
    private int width;
    private int words;
    private float step;
    private float[] query;
    private float[] signs;
    private float[] rotated;
    private MemorySegment vector;
    private MemorySegment group;
    private int nodeWords;
    private short[] multipliers;
    private MemorySegment nodeCodes;

    @Setup
    public void fill() {
        width = width();
        words = Math.min(width / Integer.SIZE, Codes.MAX_WORDS);
        query = floats(width);
        signs = floats(width);
        for (int d = 0; d < width; d++) {
            signs[d] = Math.copySign(1, signs[d]);
        }
        rotated = new float[width];
        vector = stored(width);
        group = stored(Codes.GROUP * (words + 1));
        // A random low half could be a subnormal slope, which is slow and never occurs in an index.
        for (int edge = 0; edge < Codes.GROUP; edge++) {
            int one = Float.floatToRawIntBits(1);
            group.setAtIndex(ValueLayout.JAVA_INT, edge, one | one >>> Short.SIZE);
        }
        step = toPlanes();
        nodeWords = Math.ceilDiv(2 * width / Integer.SIZE + 2, Codes.LINE) * Codes.LINE;
        multipliers = new short[2 * nodeWords * fieldBits.length];
        nodeCodes = stored(nodes.length * nodeWords);
    }

    @Benchmark
    public float[] mix() {
        Kernels.CODES.mix(query, signs, width, rotated);
        return rotated;
    }

    @Benchmark
    public float toPlanes() {
        return Kernels.CODES.toPlanes(query, words, planes);
    }

    @Benchmark
    public int[] encode() {
        Kernels.CODES.encode(query, width, vector, 0, words, code, 0, out);
        return code;
    }

    /** Scores one group of edges: the arithmetic of a hop. */
    @Benchmark
    public float[] estimate() {
        Kernels.CODES.estimate(group, 0, words, planes, step, 0, out, 0);
        return out;
    }

    /** Scores as many nodes by their own codes, of two bits a dimension: a hop of the small layout. */
    @Benchmark
    public float[] estimateNodes() {
        Kernels.CODES.estimateNodes(nodeCodes, nodeWords, nodes, 0, nodes.length, multipliers, fieldBits, 0, 1, out);
        return out;
    }
}
