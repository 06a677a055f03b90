/** Builds NSG shards on Spark and joins queries with them. Start at {@link io.github.nsg4j.spark.NsgShards}. */
package io.github.nsg4j.spark;
