/** Small programs to copy from, each run by the tests. They may use only the engine's public API. */
package io.github.nsg4j.examples;
