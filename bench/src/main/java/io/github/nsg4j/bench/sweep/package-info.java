/** Races engines at equal recall, and charts results. May use {@code engines} and {@code data}. */
package io.github.nsg4j.bench.sweep;
