package io.github.nsg4j.index.commit;

import io.github.nsg4j.build.SegmentBuilder;
import io.github.nsg4j.index.segment.Corruption;
import io.github.nsg4j.store.Bytes;
import io.github.nsg4j.store.FileRef;
import io.github.nsg4j.store.SectionFile;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The user's own queries, kept in the index so that segments built later are calibrated on them too. The file's one
 * section holds their floats.
 */
public final class CalibrationQueries {
    private static final String SECTION = "queries";

    private CalibrationQueries() {}

    public static List<FileRef> store(float[][] queries, PendingFiles pending) throws IOException {
        if (queries.length == 0) {
            return List.of();
        }
        return List.of(pending.write(FileRef.Kind.QUERIES, out -> {
            out.begin(SECTION);
            for (float[] query : queries) {
                out.append(MemorySegment.ofArray(query));
            }
            out.end();
        }));
    }

    /** Calibrates new parts on the index's stored queries, which are read only if some part has a graph. */
    public static List<SegmentView> calibrateOnStored(
            List<SegmentView> parts, Manifest.Header header, Path folder, int threads) throws IOException {
        if (header.queries.isEmpty() || parts.stream().noneMatch(CalibrationQueries::hasGraph)) {
            return parts;
        }
        float[][] queries;
        try (SectionFile file = Corruption.openVerified(folder, header.queries.getFirst())) {
            MemorySegment floats = file.section(SECTION);
            long rowBytes = header.schema.vectorBytes();
            queries = new float[(int) (floats.byteSize() / rowBytes)][];
            Arrays.setAll(queries, i -> floats.asSlice(i * rowBytes, rowBytes).toArray(ValueLayout.JAVA_FLOAT));
        }
        return calibrate(parts, queries, threads);
    }

    /** With no queries, each part goes back to the calibration it was built with. */
    public static List<SegmentView> calibrate(List<SegmentView> parts, float[][] queries, int threads)
            throws IOException {
        List<SegmentView> calibrated = new ArrayList<>();
        for (SegmentView part : parts) {
            if (queries.length > 0 && hasGraph(part)) {
                part.segment.verifyChecksums(false);
                calibrated.add(part.calibrated(SegmentBuilder.calibrate(part.segment.vectors, queries, threads)));
                part.segment.file.unload();
            } else {
                calibrated.add(part.calibrated(Bytes.NONE));
            }
        }
        return calibrated;
    }

    private static boolean hasGraph(SegmentView part) {
        return part.vectors.hasGraph();
    }
}
