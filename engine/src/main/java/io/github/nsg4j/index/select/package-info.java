/**
 * Which rows of a segment a search may return: deletions, filters and earlier pages, as one test on rows.
 *
 * <p>Of the {@code index} packages it may use {@code segment} and {@code commit}.
 */
package io.github.nsg4j.index.select;
