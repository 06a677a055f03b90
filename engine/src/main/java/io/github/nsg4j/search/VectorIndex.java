package io.github.nsg4j.search;

import io.github.nsg4j.Graph;
import io.github.nsg4j.Metric;
import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.GraphCheck;
import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.graph.RowGraph;
import io.github.nsg4j.graph.StoredNsg;
import io.github.nsg4j.kernels.Kernels;
import io.github.nsg4j.store.Advice;
import io.github.nsg4j.store.SectionFile;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The searchable part of one segment file. Immutable, and valid while the file is open. */
public final class VectorIndex {
    private final StoredNsg stored;
    private final boolean formatOne;

    /** Null until first needed in a segment of format 1. Threads that race to measure it get the same. */
    private @Nullable Calibration calibration;

    private VectorIndex(StoredNsg stored, boolean formatOne, @Nullable Calibration calibration) {
        this.stored = stored;
        this.formatOne = formatOne;
        this.calibration = calibration;
    }

    public static VectorIndex open(SectionFile file) {
        StoredNsg stored = StoredNsg.open(file);
        Calibration calibration = stored.nsg().levels().isEmpty()
                ? Calibration.SCAN
                : Calibration.fromBytes(
                        file.checkedSection(StoredNsg.CALIBRATION).toArray(ValueLayout.JAVA_BYTE));
        return new VectorIndex(stored, calibration == null, calibration);
    }

    public static String kernel() {
        return Kernels.name();
    }

    public VectorIndex withCalibration(byte[] bytes) {
        Calibration other = Calibration.fromBytes(bytes);
        return hasGraph() && !outdated() && other != null ? new VectorIndex(stored, formatOne, other) : this;
    }

    public Nsg nsg() {
        return stored.nsg();
    }

    public Calibration calibration() {
        Calibration known = calibration;
        if (known == null) {
            known = outdated() ? Calibration.SCAN : Probe.measure(nsg(), () -> {});
            calibration = known;
        }
        return known;
    }

    /** The factor on the misses that a search may aim at. */
    float leeway() {
        return hasGraph() ? calibration().leeway : 1;
    }

    /** The bytes that searches need in memory to run at full speed, apart from the few rows that each ranks. */
    public long residentBytes() {
        long bytes = 0;
        for (MemorySegment memory : nsg().walked()) {
            bytes += memory.byteSize();
        }
        return bytes;
    }

    /** In a file that is read a page at a time, has those bytes read in long runs all the same. */
    public void readAheadForWalks() {
        nsg().walked().forEach(Advice::hugePages);
    }

    /** Format 1 linked inverted rows for the inner product. Walks miss answers there, so it is scanned until rebuilt. */
    public boolean outdated() {
        return formatOne && nsg().vectors().space().metric() == Metric.DOT;
    }

    public boolean hasGraph() {
        return !nsg().levels().isEmpty();
    }

    public int rows() {
        return nsg().vectors().rowMap().rows();
    }

    public void vector(int row, float[] out) {
        nsg().vectors().read(row, out);
    }

    public String scorer() {
        return hasGraph() && !outdated()
                ? nsg().precision().name().toLowerCase(Locale.ROOT).replace('_', '-')
                : "scan";
    }

    public double averageDegree() {
        return stored.degrees().average();
    }

    public int maxDegree() {
        return stored.degrees().max();
    }

    public long edgeBytes() {
        long bytes = 0;
        for (Edges edges : nsg().levels()) {
            bytes += edges.memory().byteSize();
        }
        return bytes;
    }

    public double graphRecall() {
        return hasGraph() && calibration().leeway == 0 ? 0 : calibration().foundShare;
    }

    public Graph graph() {
        if (!hasGraph()) {
            throw new IllegalStateException("a segment of " + rows() + " rows is scanned, and has no graph");
        }
        return new RowGraph(nsg());
    }

    public void verify() {
        GraphCheck.verify(stored);
    }
}
