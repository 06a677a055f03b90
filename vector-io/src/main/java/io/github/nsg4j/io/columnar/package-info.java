/**
 * Binary tables with typed columns. May use {@code columns}, {@code matrix} and {@code file}.
 */
package io.github.nsg4j.io.columnar;
