/**
 * What {@code nsg} and the benchmarks share for measuring an index: synthetic data and the chart. Uses no other
 * module.
 */
package io.github.nsg4j.evaltools;
