/**
 * The writer: its lock, its uncommitted changes, and how those become a commit.
 *
 * <p>Of the {@code index} packages it may use {@code segment}, {@code commit}, {@code flush} and {@code merge}.
 */
package io.github.nsg4j.index.write;
