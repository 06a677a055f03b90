/**
 * What a build starts from: its rows, their space and its settings.
 *
 * <p>It may use {@code build.parallel}, {@code search} and {@code graph}.
 */
package io.github.nsg4j.build.input;
