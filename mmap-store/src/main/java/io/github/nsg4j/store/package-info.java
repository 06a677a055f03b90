/**
 * Bytes outside the heap: files of checksummed sections, scratch space, and a locked folder whose manifest is replaced
 * in one step.
 *
 * <p>It may use only the JDK, and knows nothing of vectors or graphs.
 */
package io.github.nsg4j.store;
