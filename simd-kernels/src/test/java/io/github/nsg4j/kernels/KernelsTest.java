package io.github.nsg4j.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each kernel against its oracle, before and after C2 compiles it. The build runs this in a fresh JVM at each vector
 * width and on the scalar kernels, with -Xbatch, so that the number of calls alone decides what is compiled.
 */
class KernelsTest {
    private static final int[] SIZES = IntStream.concat(
                    IntStream.rangeClosed(1, 200), IntStream.of(256, 384, 784, 1000, 1536, 4097, 16_384))
            .toArray();

    /** Twice the calls after which HotSpot turns to C2. */
    private static final int CALLS_TO_COMPILE = 30_000;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    static Stream<Named<Function<Inputs, Trial>>> kernels() {
        DistanceTrials distances = new DistanceTrials(Kernels.DISTANCES);
        CodeTrials codes = new CodeTrials(Kernels.CODES);
        SketchTrials sketches = new SketchTrials(Kernels.SKETCHES);
        TileTrials tiles = new TileTrials(Kernels.TILES);
        SelectionTrials selection = new SelectionTrials(Kernels.SELECTION);
        return Stream.of(
                named("insert", selection::insert),
                named("countBelow", selection::countBelow),
                named("estimateNodes", codes::estimateNodes),
                named("differingBits", distances::differingBits),
                named("below", selection::below),
                named("squaredBetweenBytes", distances::squaredBetweenBytes),
                named("sumOfSquares", distances::sumOfSquares),
                named("squared", distances::squared),
                named("dot", distances::dot),
                named("squaredToBytes", distances::squaredToBytes),
                named("dotToBytes", distances::dotToBytes),
                named("mix", codes::mix),
                named("toPlanes", codes::toPlanes),
                named("encode", codes::encode),
                named("estimate", codes::estimate),
                named("sketch", sketches::sketch),
                named("lower", sketches::lower),
                named("recentre", tiles::recentre),
                named("multiply", tiles::multiply),
                named("leastOfRow", tiles::leastOfRow),
                named("mergeIntoColumns", tiles::mergeIntoColumns));
    }

    @Test
    void everyKernelHasATrial() {
        List<String> declared = Stream.of(Distances.class, Codes.class, Sketches.class, Tiles.class, Selection.class)
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .map(Method::getName)
                .toList();
        assertThat(kernels().map(Named::getName)).containsExactlyInAnyOrderElementsOf(declared);
    }

    @Test
    void theFlagsChooseTheKernels() {
        assertThat(Kernels.name()).matches(System.getProperty("test.kernels", "scalar|simd-(128|256|512)"));
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void isRightAndGivesTheSameBitsOnceCompiled(Function<Inputs, Trial> kernel) {
        List<Trial> trials =
                IntStream.of(SIZES).mapToObj(Inputs::new).map(kernel).toList();
        int[] cold = runAll(trials);
        Trial[] small = trials.subList(0, 200).toArray(Trial[]::new);
        call(small, CALLS_TO_COMPILE);
        assertThat(runAll(trials)).as("hashes of the bits written, by size").isEqualTo(cold);

        // Vectors are objects until C2 compiles them away, so this also shows that it has.
        call(small, CALLS_TO_COMPILE);
        long before = THREADS.getCurrentThreadAllocatedBytes();
        call(small, 1000);
        assertThat(THREADS.getCurrentThreadAllocatedBytes() - before)
                .as("bytes allocated by 1,000 calls")
                .isLessThan(1000);
    }

    private static int[] runAll(List<Trial> trials) {
        int[] hashes = new int[trials.size()];
        for (int i = 0; i < hashes.length; i++) {
            try {
                hashes[i] = trials.get(i).run();
            } catch (AssertionError e) {
                throw new AssertionError(Kernels.name() + " at size " + SIZES[i] + ": " + e.getMessage(), e);
            }
        }
        return hashes;
    }

    private static void call(Trial[] trials, int times) {
        for (int i = 0; i < times; i++) {
            trials[i % trials.length].call().run();
        }
    }
}
