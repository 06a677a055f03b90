/**
 * One class for each command, with its options. May use {@code eval}, {@code input}, {@code output} and {@code
 * process}.
 */
package io.github.nsg4j.cli.commands;
