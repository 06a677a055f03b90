/**
 * Answers one query from one segment, by a walk or a scan.
 *
 * <p>It may use {@code graph} and {@code search.queue}.
 */
package io.github.nsg4j.search;
