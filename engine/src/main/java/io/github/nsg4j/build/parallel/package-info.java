/**
 * The threads and the memory outside the heap that every step of a build shares.
 *
 * <p>It may use {@code graph}.
 */
package io.github.nsg4j.build.parallel;
