/**
 * What the user sees: results in each format, messages and progress. Uses no other package of the command line.
 */
package io.github.nsg4j.cli.output;
