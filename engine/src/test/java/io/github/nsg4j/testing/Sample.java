package io.github.nsg4j.testing;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Rows to index, whose ids are their positions, and queries to ask of them. */
public final class Sample {
    public final float[][] rows;
    public final float[][] queries;
    public final Metric metric;

    public Sample(float[][] rows, float[][] queries, Metric metric) {
        this.rows = rows;
        this.queries = queries;
        this.metric = metric;
    }

    public Sample withRows(float[][] others) {
        return new Sample(others, queries, metric);
    }

    public Sample withQueries(float[][] others) {
        return new Sample(rows, others, metric);
    }

    /** The same distances in more dimensions. */
    public Sample paddedTo(int dimension) {
        UnaryOperator<float[][]> pad = matrix -> Stream.of(matrix)
                .map(row -> Arrays.copyOf(row, Math.max(row.length, dimension)))
                .toArray(float[][]::new);
        return new Sample(pad.apply(rows), pad.apply(queries), metric);
    }

    public BuildOptions options() {
        return BuildOptions.of(metric).withThreads(2);
    }

    public void addTo(NsgWriter writer) throws IOException {
        for (int row = 0; row < rows.length; row++) {
            writer.add(row, rows[row]);
        }
    }

    public void write(Path folder, BuildOptions options) throws IOException {
        try (NsgWriter writer = NsgWriter.create(folder, rows[0].length, options)) {
            addTo(writer);
            writer.commit();
        }
    }

    public NsgIndex build(Path folder, BuildOptions options) throws IOException {
        write(folder, options);
        return NsgIndex.open(folder);
    }

    public NsgIndex build(Path folder) throws IOException {
        return build(folder, options());
    }
}
