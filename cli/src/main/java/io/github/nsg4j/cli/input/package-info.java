/**
 * What the user gives: shared options, queries and lists of ids. May use {@code output} and {@code process}.
 */
package io.github.nsg4j.cli.input;
