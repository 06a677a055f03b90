/**
 * What a run must get right however it ends: Ctrl-C, bad usage, and folders to remove. Uses no other package of the
 * command line.
 */
package io.github.nsg4j.cli.process;
