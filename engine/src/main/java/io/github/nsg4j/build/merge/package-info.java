/**
 * Step 1 of a merge: carries the edges of the merged graphs over, in place of finding near neighbours again.
 *
 * <p>It may use {@code build.parallel} and {@code graph}.
 */
package io.github.nsg4j.build.merge;
