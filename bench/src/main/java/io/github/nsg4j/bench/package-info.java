/** The entry point of {@code scripts/bench}. May use every package below. */
package io.github.nsg4j.bench;
