package io.github.nsg4j.kernels;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * The constants of the SIMD kernels, at the CPU's own width up to 512 bits.
 *
 * <p>The kernels sum lanes by swapping partners, since {@code reduceLanes} adds floats in no fixed order and builds
 * must be repeatable. Each spells that out: a vector passed to a helper that C2 does not inline is boxed.
 */
final class Lanes {
    static final VectorSpecies<Float> FLOATS =
            FloatVector.SPECIES_PREFERRED.length() > 16 ? FloatVector.SPECIES_512 : FloatVector.SPECIES_PREFERRED;
    static final VectorSpecies<Integer> INTS = FLOATS.withLanes(int.class);
    static final VectorSpecies<Long> LONGS = FLOATS.withLanes(long.class);
    static final int COUNT = FLOATS.length();
    static final IntVector INDICES = IntVector.zero(INTS).addIndex(1);

    static final VectorShuffle<Float> SWAP_1 = swap(1);
    static final VectorShuffle<Float> SWAP_2 = swap(2);
    static final VectorShuffle<Float> SWAP_4 = swap(4);
    static final VectorShuffle<Float> SWAP_8 = swap(8);

    /** The second lane of each pair that a swap exchanges. */
    static final VectorMask<Float> UPPER_1 = VectorMask.fromLong(FLOATS, 0xAAAA);

    static final VectorMask<Float> UPPER_2 = VectorMask.fromLong(FLOATS, 0xCCCC);

    private Lanes() {}

    /** One in the first lane of each pair {@code gap} apart, and minus one in the second. */
    static FloatVector signs(int gap) {
        float[] signs = new float[COUNT];
        for (int lane = 0; lane < COUNT; lane++) {
            signs[lane] = (lane & gap) == 0 ? 1 : -1;
        }
        return FloatVector.fromArray(FLOATS, signs, 0);
    }

    private static VectorShuffle<Float> swap(int gap) {
        int[] partners = new int[COUNT];
        for (int lane = 0; lane < COUNT; lane++) {
            partners[lane] = (lane ^ gap) % COUNT;
        }
        return VectorShuffle.fromArray(FLOATS, partners, 0);
    }
}
