/**
 * Binary files that hold one matrix: fvecs, fbin, npy and their kin. May use {@code file}.
 */
package io.github.nsg4j.io.matrix;
