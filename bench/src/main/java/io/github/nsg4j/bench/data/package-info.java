/** Vectors, queries, filters and their true answers, cached between runs. Uses no other package here. */
package io.github.nsg4j.bench.data;
