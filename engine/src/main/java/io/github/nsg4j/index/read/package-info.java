/**
 * What readers see: a commit of each shard, kept open without locks while it is read.
 *
 * <p>Of the {@code index} packages it may use {@code segment}, {@code commit} and {@code select}.
 */
package io.github.nsg4j.index.read;
