/**
 * The engine's whole public API. {@link io.github.nsg4j.NsgWriter} builds and changes an index, and
 * {@link io.github.nsg4j.NsgIndex} searches it. The other types are the values that those two take and give.
 *
 * <p>It may use every inner package. Those may use the values, but never the two entry points.
 */
package io.github.nsg4j;
