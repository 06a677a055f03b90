/**
 * Stages rows and deletions off the heap, and builds the rows into segment files within the memory budget. Commits and
 * merges both go through it.
 *
 * <p>Of the {@code index} packages it may use {@code segment} and {@code commit}.
 */
package io.github.nsg4j.index.flush;
