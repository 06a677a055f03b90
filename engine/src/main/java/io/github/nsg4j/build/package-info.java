/**
 * Runs the paper's four steps on a segment's rows, and stores the result.
 *
 * <p>It may use its subpackages, {@code search} and {@code graph}.
 */
package io.github.nsg4j.build;
