/**
 * The {@code nsg} program: picks a command, and turns its failure into an exit status. May use every package below.
 */
package io.github.nsg4j.cli;
