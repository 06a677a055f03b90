package io.github.nsg4j.search;

import io.github.nsg4j.Graph;
import io.github.nsg4j.graph.Edges;
import io.github.nsg4j.graph.GraphCheck;
import io.github.nsg4j.graph.Nsg;
import io.github.nsg4j.graph.RowGraph;
import io.github.nsg4j.graph.StoredNsg;
import io.github.nsg4j.kernels.Kernels;
import io.github.nsg4j.store.SectionFile;
import java.lang.foreign.ValueLayout;
import java.util.Locale;

/** The searchable part of one segment file. Immutable, and valid while the file is open. */
public final class VectorIndex {
    private final StoredNsg stored;
    private final Calibration calibration;

    private VectorIndex(StoredNsg stored, Calibration calibration) {
        this.stored = stored;
        this.calibration = calibration;
    }

    public static VectorIndex open(SectionFile file) {
        VectorIndex index = new VectorIndex(StoredNsg.open(file), Calibration.NONE);
        return index.hasGraph()
                ? index.withCalibration(
                        file.checkedSection(StoredNsg.CALIBRATION).toArray(ValueLayout.JAVA_BYTE))
                : index;
    }

    public static String kernel() {
        return Kernels.name();
    }

    public VectorIndex withCalibration(byte[] bytes) {
        return hasGraph() ? new VectorIndex(stored, Calibration.fromBytes(bytes)) : this;
    }

    public Nsg nsg() {
        return stored.nsg();
    }

    Calibration calibration() {
        return calibration;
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
        return hasGraph() ? nsg().precision().name().toLowerCase(Locale.ROOT) : "scan";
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
        return calibration.bestRecall();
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
