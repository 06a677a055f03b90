/**
 * Reads users' vector files. Start at {@code VectorInput} to fill a writer, or at {@code VectorFiles} to stream rows.
 * The packages below this one are not API: they use its value types, and never these two.
 */
package io.github.nsg4j.io;
