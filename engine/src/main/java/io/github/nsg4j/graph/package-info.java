/**
 * One NSG's vectors, codes and edges, and their bytes in a segment file.
 *
 * <p>It uses only the kernels, the store and the API's value types.
 */
package io.github.nsg4j.graph;
