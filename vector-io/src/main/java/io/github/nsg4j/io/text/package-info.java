/**
 * Text tables, JSON and word vectors, whose layout has to be worked out. May use {@code columns}, {@code matrix} and
 * {@code file}.
 */
package io.github.nsg4j.io.text;
