/**
 * Judges a finished graph against exact answers.
 *
 * <p>It may use {@code build.parallel}, {@code search} and {@code graph}.
 */
package io.github.nsg4j.build.quality;
