/**
 * Files of named arrays, of which one is the matrix and another may be its ids. May use {@code matrix} and {@code
 * file}.
 */
package io.github.nsg4j.io.arrays;
