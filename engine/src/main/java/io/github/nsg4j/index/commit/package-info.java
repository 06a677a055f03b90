/**
 * Which segments make up an index and which of their rows are deleted: the manifest, and how a new one is published.
 *
 * <p>Of the {@code index} packages it may use {@code segment}.
 */
package io.github.nsg4j.index.commit;
