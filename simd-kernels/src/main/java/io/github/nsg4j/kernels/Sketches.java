package io.github.nsg4j.kernels;

import java.lang.foreign.MemorySegment;

/**
 * Distances between the points around one centre, from a few hundred bits each. A bit says whether a rotated coordinate
 * of (point − centre) passes a threshold, so the bits in which two sketches differ grow with the angle between them
 * (Charikar, 2002).
 *
 * <p>Sketches lie in groups of {@link #GROUP}, word by word, so that one load gives the same word of many.
 */
public interface Sketches {
    int GROUP = 32;

    /** The 32-bit words in a sketch. */
    int WORDS = 16;

    /** The length of an array that has an element for each of this many sketches, in whole groups. */
    static int padded(int count) {
        return GROUP * Math.ceilDiv(count, GROUP);
    }

    /** Where a sketch's first word lies. Each further one is {@link #GROUP} on. */
    static int position(int sketch) {
        return (sketch & -GROUP) * WORDS + (sketch & (GROUP - 1));
    }

    /**
     * Writes the sketch that begins at {@code position}. For each 32 of the first {@code coordinates} it has a word for
     * each of {@code levels} thresholds, which lie {@code spacing} apart and evenly about zero.
     */
    void sketch(
            float[] centre,
            int coordinates,
            MemorySegment floats,
            long at,
            int levels,
            float spacing,
            int[] sketches,
            int position);

    /**
     * Lowers {@code least[i]}, for each i after {@code from} and before {@code end}, to the bits of the estimated
     * squared distance between points {@code from} and i. All arrays hold whole groups.
     *
     * @param lengths each point's distance from the centre
     */
    void lower(int[] sketches, float[] lengths, float radiansABit, int from, int end, int[] least);
}
