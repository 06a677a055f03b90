package io.github.nsg4j.build.layout;

import static io.github.nsg4j.SearchOptions.top;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.github.nsg4j.IndexInfo;
import io.github.nsg4j.Layout;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.testing.Draw;
import io.github.nsg4j.testing.Oracle;
import io.github.nsg4j.testing.Sample;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which forms a segment keeps, and how much room they take. */
class LayoutChoiceTest {
    private static final int ROWS = 3000;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"SMALL, node-codes, 1850", "FAST, codes, 4000", "AUTO, codes, 4000"})
    void embeddings(Layout layout, String scorer, int mostBytesARow) throws IOException {
        Draw draw = new Draw(1);
        Sample sample = draw.split(draw.embedded(ROWS + Draw.QUERIES, 384), Metric.COSINE);
        try (NsgIndex index = sample.build(folder, sample.options().withLayout(layout))) {
            assertThat(only(index).scorer()).isEqualTo(scorer);
            assertThat(only(index).bytes()).isLessThan((long) ROWS * mostBytesARow);
            assertThat(new Oracle(sample).judge(index, top(10)).recall()).isGreaterThanOrEqualTo(0.95);
        }
    }

    @Test
    void rowsTooCloseForCodesKeepTheirBytes() throws IOException {
        Draw draw = new Draw(2);
        Sample sample = draw.split(draw.around(draw.gaussian(10, 192), ROWS / 10, 0.05), Metric.L2);
        try (NsgIndex index = sample.build(folder, sample.options().withLayout(Layout.SMALL))) {
            assertThat(only(index).scorer()).isEqualTo("bytes");
        }
    }

    /** The last column is the bytes a value, apart from any 8-bit copy that walks read. */
    @ParameterizedTest
    @CsvSource({
        "L2, halves, 500, 2",
        "COSINE, halves, 3000, 2",
        "DOT, halves, 3000, 2",
        "COSINE, signed, 500, 1",
        "COSINE, unsigned, 3000, 1",
        "DOT, signed, 3000, 1",
        "L2, unsigned, 500, 1"
    })
    void narrowValuesTakeNoMoreRoomThanTheyNeed(Metric metric, String values, int rows, int bytesAValue)
            throws IOException {
        int dimension = 512;
        Draw draw = new Draw(3);
        float[][] all = Draw.map(draw.embedded(rows + Draw.QUERIES, dimension), x -> switch (values) {
            case "halves" -> Float.float16ToFloat(Float.floatToFloat16((float) x));
            case "signed" -> Math.clamp(Math.round(40 * x), -128, 127);
            default -> Math.clamp(Math.round(128 + 40 * x), 0, 255);
        });
        Sample sample = draw.split(all, metric);
        Oracle oracle = new Oracle(sample);
        try (NsgIndex index = sample.build(folder, sample.options().withLayout(Layout.SMALL))) {
            index.verify();
            assertThat(only(index).bytes()).isLessThan((long) rows * dimension * (bytesAValue + 1));
            assertThat(oracle.judge(index, top(10)).recall()).isGreaterThanOrEqualTo(0.95);
            assertThat(oracle.judge(index, top(10).withExact()).recall()).isOne();
            for (int row = 0; row < rows; row++) {
                assertArrayEquals(sample.rows[row], index.vector(row));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"24, 6000", "100, 500", "1024, 6000"})
    void bitsKeepThePromiseDespiteTheirTies(int dimension, int rows) throws IOException {
        Draw draw = new Draw(4);
        Sample sample = draw.split(Draw.map(draw.embedded(rows, dimension), x -> x > 0 ? 1 : 0), Metric.HAMMING);
        Oracle oracle = new Oracle(sample);
        try (NsgIndex index = sample.build(folder)) {
            index.verify();
            assertThat(only(index).bytes() - only(index).edgeBytes()).isLessThan(rows * (dimension / 8 + 24L) + 40_000);
            for (int k : new int[] {1, 10, 100}) {
                assertThat(oracle.judge(index, top(k)).recall()).isGreaterThanOrEqualTo(0.95);
                assertThat(oracle.judge(index, top(k).withRecall(0.99)).recall())
                        .isGreaterThanOrEqualTo(0.99);
            }
            assertThat(oracle.judge(index, top(10).withExact()).recall()).isOne();
            assertArrayEquals(sample.rows[77], index.vector(77));
        }
    }

    @ParameterizedTest
    @CsvSource({"L2", "COSINE", "DOT"})
    void aSegmentWithoutAGraphIsScannedByCodesAndMissesNothing(Metric metric) throws IOException {
        Sample sample = new Draw(5).ordinary(1500, 256, metric);
        try (NsgIndex index = sample.build(folder)) {
            Oracle.Outcome outcome = new Oracle(sample).judge(index, top(10));
            assertThat(outcome.recall()).isOne();
            assertThat(outcome.computations() - 1500)
                    .as("vectors read beside the codes")
                    .isBetween(10.0, 150.0);
        }
    }

    private static IndexInfo.Segment only(NsgIndex index) {
        assertThat(index.info().segments()).hasSize(1);
        return index.info().segments().getFirst();
    }
}
