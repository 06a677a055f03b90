/**
 * Turns rows and a finished graph into the forms that a segment stores.
 *
 * <p>It may use {@code build.input}, {@code build.parallel}, {@code search} and {@code graph}.
 */
package io.github.nsg4j.build.layout;
