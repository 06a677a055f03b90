/** The libraries under test, and the parameters that choose one. May use {@code data}. */
package io.github.nsg4j.bench.engines;
