package io.github.nsg4j;

import java.util.List;

/**
 * What an index holds at one commit.
 *
 * @param rows the rows that are not deleted
 * @param dimension the length of each vector
 * @param metric how distance is measured
 * @param bytes the size of all its files
 * @param kernel the arithmetic in use in this JVM
 * @param segments its segments, shard by shard and largest first
 */
public record IndexInfo(long rows, int dimension, Metric metric, long bytes, String kernel, List<Segment> segments) {
    /** Copies the list of segments. */
    public IndexInfo {
        segments = List.copyOf(segments);
    }

    /** The bytes that searches need in memory to run at full speed, apart from the few vectors that each ranks. */
    public long residentBytes() {
        return segments.stream().mapToLong(Segment::residentBytes).sum();
    }

    /**
     * One immutable file of rows.
     *
     * @param file the file's name in its folder
     * @param rows the rows stored, deleted ones included
     * @param deleted how many of them are deleted
     * @param bytes the size of the file
     * @param edgeBytes the part of it that holds edges
     * @param scorer how a search scores its rows
     * @param averageDegree the mean number of edges leaving a node
     * @param maxDegree the most edges leaving a node
     * @param graphRecall the share of sampled rows that a brief walk finds; 0 if its graph is not used
     * @param residentBytes the part of the file that walks or scans read
     */
    public record Segment(
            String file,
            long rows,
            long deleted,
            long bytes,
            long edgeBytes,
            String scorer,
            double averageDegree,
            int maxDegree,
            double graphRecall,
            long residentBytes) {
        /** A segment that needs all its bytes in memory. */
        public Segment(
                String file,
                long rows,
                long deleted,
                long bytes,
                long edgeBytes,
                String scorer,
                double averageDegree,
                int maxDegree,
                double graphRecall) {
            this(file, rows, deleted, bytes, edgeBytes, scorer, averageDegree, maxDegree, graphRecall, bytes);
        }
    }
}
