/**
 * Measures recall, speed and the graph's quality. May use {@code input}, {@code output} and {@code process}.
 */
package io.github.nsg4j.cli.eval;
