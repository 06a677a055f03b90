package io.github.nsg4j.kernels;

/** The kernels this JVM runs fastest. They are constants, so that the JIT calls them directly. */
public final class Kernels {
    private static final boolean SIMD = KernelChoice.useSimd();

    public static final Distances DISTANCES = SIMD ? new SimdDistances() : new ScalarDistances();
    public static final Codes CODES = SIMD ? new SimdCodes() : new ScalarCodes();
    public static final Tiles TILES = SIMD ? new SimdTiles() : new ScalarTiles();
    public static final Sketches SKETCHES = SIMD ? new SimdSketches() : new ScalarSketches();
    public static final Selection SELECTION = SIMD && Lanes.COUNT > 4 ? new SimdSelection() : new ScalarSelection();

    private Kernels() {}

    /** Names the kernels in use, such as {@code simd-512} or {@code scalar}. */
    public static String name() {
        return SIMD ? "simd-" + Lanes.COUNT * Float.SIZE : "scalar";
    }
}
