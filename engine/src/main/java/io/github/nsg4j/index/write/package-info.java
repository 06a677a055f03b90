/**
 * The writer: its lock, its uncommitted changes, and when merges may run.
 *
 * <p>It may use every {@code index} package but {@code read}.
 */
package io.github.nsg4j.index.write;
