/**
 * What readers see: a commit of each shard, kept open without locks while it is searched, and a search over all its
 * segments.
 *
 * <p>Of the {@code index} packages it may use {@code segment} and {@code commit}.
 */
package io.github.nsg4j.index.read;
