/**
 * Decides which of a table's columns hold the vector and the ids, whatever its format. May use {@code matrix}.
 */
package io.github.nsg4j.io.columns;
