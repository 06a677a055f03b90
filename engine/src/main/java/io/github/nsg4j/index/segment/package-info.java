/**
 * One immutable segment file: its ids, keys, attributes and payloads beside its vectors, and sets of its rows.
 *
 * <p>It may use {@code attribute}, {@code graph}, {@code search} and the API's value types, and no other {@code index} package.
 */
package io.github.nsg4j.index.segment;
