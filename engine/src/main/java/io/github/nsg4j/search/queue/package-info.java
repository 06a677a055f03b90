/**
 * The lists of scored nodes that searches and builds keep, which allocate nothing once warm.
 *
 * <p>It uses only the kernels and the store.
 */
package io.github.nsg4j.search.queue;
