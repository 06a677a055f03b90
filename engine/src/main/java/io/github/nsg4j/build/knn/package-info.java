/**
 * Step 1: partitions the points, and finds their near neighbours.
 *
 * <p>It may use {@code build.input}, {@code build.parallel}, {@code search} and {@code graph}.
 */
package io.github.nsg4j.build.knn;
