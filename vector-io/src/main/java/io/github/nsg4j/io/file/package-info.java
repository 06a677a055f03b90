/**
 * Finds a folder's files, tells a file's format, and reads its bytes. Uses no other inner package.
 */
package io.github.nsg4j.io.file;
