package io.github.nsg4j.index.flush;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.build.SegmentBuilder;
import io.github.nsg4j.index.segment.Schema;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;

/** How many rows a segment may have within the memory budget, and how much disk building them takes. */
public final class SegmentBudget {
    public static final int GRAPH_ROWS = SegmentBuilder.LEAST_ROWS_FOR_A_GRAPH;

    private static final long MIB = 1 << 20;

    private final Schema schema;
    private final BuildOptions options;
    private final long asked;
    private final int segmentRows;

    public SegmentBudget(Schema schema, BuildOptions options, long memory) {
        this.schema = schema;
        this.options = options.withMemory(Math.max(memory, MIB));
        asked = options.memory();
        long low = 1;
        long high = Integer.MAX_VALUE;
        while (low < high) {
            long middle = (low + high + 1) / 2;
            if (SegmentBuilder.leastBytes(middle, schema.dimension(), options) <= memory) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        segmentRows = (int) low;
    }

    /** The bytes that one build may keep resident. */
    public long memory() {
        return options.memory();
    }

    /** The most rows that one segment may have. */
    public int segmentRows() {
        return segmentRows;
    }

    public long segmentsFor(long rows) {
        return Math.ceilDiv(rows, segmentRows);
    }

    /** The memory that building these rows takes, one segment at a time. */
    public long workingBytes(long rows) {
        return rows == 0
                ? 0
                : Math.min(
                        memory(),
                        SegmentBuilder.workingBytes(
                                Math.ceilDiv(rows, segmentsFor(rows)), schema.dimension(), options));
    }

    /** Whether these rows can be built all at once, and not in parts. */
    public boolean holds(long rows) {
        return SegmentBuilder.workingBytes(rows, schema.dimension(), options) <= memory();
    }

    /** The finished segments, and the scratch for one of them. */
    public long diskBytes(long rows) {
        if (rows == 0) {
            return 0;
        }
        long segments = segmentsFor(rows);
        long each = SegmentBuilder.diskBytes(Math.ceilDiv(rows, segments), schema.dimension(), options);
        return segments * each
                + rows * Long.BYTES
                + SegmentBuilder.scratchBytes(Math.ceilDiv(rows, segments), schema.dimension(), options);
    }

    public long stagingBytes(long rows) {
        return rows * (schema.vectorBytes() + Long.BYTES);
    }

    /** Refuses a budget that would cut these rows into segments too small to have graphs. */
    public void requireGraphs(long rows) {
        requireOneSegment(Math.min(rows, 2 * GRAPH_ROWS));
    }

    /** Refuses a budget in which these rows cannot be built all at once. */
    public void requireOneSegment(long rows) {
        if (!holds(rows)) {
            long needed = SegmentBuilder.workingBytes(rows, schema.dimension(), options);
            throw new IllegalArgumentException("the memory budget of " + asked / MIB
                    + " MiB is too small: a segment of " + rows + " rows needs " + Math.ceilDiv(needed, MIB) + " MiB");
        }
    }

    /** Fails at once if the disk lacks these bytes. Asking takes longer than a tiny commit, so that is just tried. */
    public static void requireDisk(Path folder, long bytes) throws IOException {
        if (bytes < 16 * MIB) {
            return;
        }
        long free = Files.getFileStore(folder).getUsableSpace();
        if (free < bytes) {
            throw new FileSystemException(
                    folder.toString(),
                    null,
                    "not enough disk space: the build needs " + Math.ceilDiv(bytes, MIB) + " MiB and " + free / MIB
                            + " MiB are free");
        }
    }
}
