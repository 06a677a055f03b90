/** The JMH benchmarks and their runner. May use {@code engines} and {@code data}. */
package io.github.nsg4j.bench.jmh;
