package io.github.nsg4j;

/**
 * How a search went through one segment.
 *
 * @param shard the position of the segment's folder in the list given to {@code NsgIndex.open}
 * @param file the segment's file, as in {@link IndexInfo.Segment#file}
 * @param plan "walk", "survey", "filtered walk", "scan" or "walk then scan", for people to read; later versions may
 *     add more
 * @param hops the nodes expanded
 * @param distanceComputations the vectors read
 */
public record SegmentPlan(int shard, String file, String plan, int hops, long distanceComputations) {}
