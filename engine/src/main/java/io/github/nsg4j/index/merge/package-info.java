/**
 * Chooses committed segments to rebuild as one, and does so in the background.
 *
 * <p>Of the {@code index} packages it may use {@code segment}, {@code commit} and {@code flush}.
 */
package io.github.nsg4j.index.merge;
