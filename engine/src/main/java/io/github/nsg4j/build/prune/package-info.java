/**
 * Step 3: chooses each node's edges by the MRNG rule, and encodes them.
 *
 * <p>It may use {@code build.input}, {@code build.parallel}, {@code search} and {@code graph}.
 */
package io.github.nsg4j.build.prune;
