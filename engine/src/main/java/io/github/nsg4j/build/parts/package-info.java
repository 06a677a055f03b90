/**
 * What a build needs when its rows do not fit its memory: a division into cells, and sets of nodes that do fit.
 *
 * <p>It may use {@code build.knn}, {@code build.prune}, {@code build.input}, {@code build.parallel} and {@code graph}.
 */
package io.github.nsg4j.build.parts;
