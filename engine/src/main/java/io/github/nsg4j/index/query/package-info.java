/**
 * One query over all the segments of a view: the nearest rows, grouped or made diverse, and what is fetched with them.
 *
 * <p>Of the {@code index} packages it may use {@code segment}, {@code commit}, {@code select} and {@code read}.
 */
package io.github.nsg4j.index.query;
