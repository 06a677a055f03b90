package io.github.nsg4j.index.write;

import static io.github.nsg4j.SearchOptions.top;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Hits;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.Row;
import io.github.nsg4j.Storage;
import io.github.nsg4j.index.Samples;
import io.github.nsg4j.testing.Draw;
import io.github.nsg4j.testing.Oracle;
import io.github.nsg4j.testing.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rounding to a storage type, and vectors given as bytes. */
class StorageTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"FLOAT16, L2, 2", "FLOAT16, DOT, 2", "INT8, COSINE, 1"})
    void roundedRowsAreSmallAndTheirDistancesExact(Storage storage, Metric metric, int bytesAValue) throws IOException {
        Sample sample = new Draw(1).ordinary(600, 512, metric);
        float[][] before = Stream.of(sample.rows).map(float[]::clone).toArray(float[][]::new);
        try (NsgIndex index = sample.build(folder, sample.options().withStorage(storage))) {
            assertArrayEquals(before, sample.rows);
            assertThat(index.info().bytes() - index.info().residentBytes())
                    .isLessThan(sample.rows.length * 512L * bytesAValue + 10_000);
            Sample kept = sample.withRows(index.ids().mapToObj(index::vector).toArray(float[][]::new));
            assertThat(new Oracle(kept).judge(index, top(10).withExact()).recall())
                    .isOne();
        }
    }

    @Test
    void halvesAreRoundedOrRefusedAlsoAfterReopening() throws IOException {
        try (NsgWriter writer = writer(Metric.L2, Storage.FLOAT16)) {
            writer.add(0, new float[] {0.1f, -65_504, 1e-9f});
            writer.add(1, new float[] {0, 0x1p-20f, 0});
            writer.add(2, new float[3]);
            writer.commit();
        }
        try (NsgWriter writer = NsgWriter.open(folder)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> writer.add(7, new float[] {1, 2, -65_505}))
                    .withMessage("the vector of id 7 holds -65505.0 at position 2, but float16 storage ends at 65,504");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> writer.add("tiny", new float[] {1e-7f, 3e-6f, 0}))
                    .withMessageStartingWith(
                            "the vector of key \"tiny\" holds 3.0E-6 at position 1, and nothing larger");
            assertThat(writer.add("third", new float[] {1 / 3f, 0, 0})).isEqualTo(3);
            writer.commit();
        }
        assertStored(new float[][] {{0.099975586f, -65_504, 0}, {0, 0x1p-20f, 0}, {0, 0, 0}, {0.33325195f, 0, 0}});
    }

    @ParameterizedTest
    @CsvSource({"L2, 128.0", "L2, 0.5", "DOT, -129.0", "DOT, 256.0"})
    void bytesTakeOnlyWholeNumbers(Metric metric, float misfit) throws IOException {
        try (NsgWriter writer = writer(metric, Storage.INT8)) {
            writer.add(0, new float[] {-128, 127, -0f});
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> writer.add(0, new float[] {1, misfit, 2}))
                    .withMessageStartingWith("the vector of id 0 holds " + misfit + " at position 1, but int8");
            writer.commit();
        }
        assertStored(new float[][] {{-128, 127, 0}});
    }

    @Test
    void underCosineOtherValuesAreStretchedToBytes() throws IOException {
        try (NsgWriter writer = writer(Metric.COSINE, Storage.INT8)) {
            writer.add(0, new float[] {1, -2, 3});
            writer.add(1, new float[] {0.1f, -0.4f, -1e-4f});
            writer.add(2, new float[] {Float.MIN_VALUE, 0, 0});
            writer.add(3, new float[] {3e38f, 1e38f, 1});
            writer.commit();
        }
        assertStored(new float[][] {{1, -2, 3}, {32, -127, 0}, {127, 0, 0}, {127, 42, 0}});
    }

    @Test
    void bytesAreSignedValues() throws IOException {
        try (NsgWriter writer = writer(Metric.L2, Storage.FLOAT32)) {
            writer.add(0, new byte[] {-128, 0, 127});
            writer.add("key", new byte[] {1, 2, -3});
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> writer.add(5, new byte[2]))
                    .withMessage("the vector of id 5 has 2 dimensions, but the index has 3");
            writer.commit();
        }
        assertStored(new float[][] {{-128, 0, 127}, {1, 2, -3}});
        try (NsgIndex index = NsgIndex.open(folder)) {
            assertThat(index.search(new byte[] {1, -2, 0}, 1).distance(0)).isEqualTo(5);
        }
    }

    @Test
    void underHammingBytesArePackedBitsHighestFirst() throws IOException {
        try (NsgWriter writer = NsgWriter.create(folder, 10, BuildOptions.of(Metric.HAMMING))) {
            writer.add(0, new byte[] {(byte) 0b1100_0001, 0b0100_0000});
            writer.add(Row.of("zeros", new byte[2]).with("blank", true));
            writer.add(2, new float[] {-0f, 1, 1, 1, 1, 1, 1, 1, 1, 1});
            writer.commit();
        }
        assertStored(new float[][] {{1, 1, 0, 0, 0, 0, 0, 1, 0, 1}, new float[10], {0, 1, 1, 1, 1, 1, 1, 1, 1, 1}});
        try (NsgIndex index = NsgIndex.open(folder)) {
            byte[] query = {(byte) 0b1000_0000, 0};
            Hits hits = index.search(query, 3);
            assertThat(Samples.ids(hits)).containsExactly(1L, 0L, 2L);
            assertThat(new float[] {hits.distance(0), hits.distance(1), hits.distance(2)})
                    .containsExactly(1, 3, 10);
            assertThat(index.searchAll(new byte[][] {query, {127, -64}}, top(1)))
                    .extracting(found -> found.id(0))
                    .containsExactly(1L, 2L);
            assertThat(index.search(new float[] {-0f, 0, 0, 0, 0, 0, 0, 0, 0, -0f}, 1)
                            .distance(0))
                    .isZero();
        }
    }

    @ParameterizedTest
    @CsvSource({"0.5", "-1.0", "2.0", "1.4E-45", "0.99999994", "NaN", "Infinity"})
    void underHammingOtherValuesAreRefused(float misfit) throws IOException {
        float[] vector = {1, 0, misfit};
        String cause = " holds " + misfit + " at position 2, but the Hamming metric takes only zeros and ones";
        try (NsgWriter writer = writer(Metric.HAMMING, Storage.BITS)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> writer.add(4, vector))
                    .withMessageStartingWith("the vector of id 4" + cause);
            writer.commit();
        }
        try (NsgIndex index = NsgIndex.open(folder)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> index.search(vector, 1))
                    .withMessageStartingWith("the query" + cause);
        }
    }

    @Test
    void packedBitsMustFitTheDimension() throws IOException {
        try (NsgWriter writer = writer(Metric.HAMMING, Storage.BITS)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> writer.add("k", new byte[3]))
                    .withMessage("the vector of key \"k\" has 3 bytes, but the index's 3 bits take 1");
            writer.commit();
        }
        try (NsgIndex index = NsgIndex.open(folder)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> index.searchAll(new byte[][] {{0b0010_0000}, {0b0001_0000}}, top(1)))
                    .withMessageStartingWith("query 1 has a bit set past the index's 3");
        }
    }

    private NsgWriter writer(Metric metric, Storage storage) throws IOException {
        return NsgWriter.create(folder, 3, BuildOptions.of(metric).withStorage(storage));
    }

    private void assertStored(float[][] rows) throws IOException {
        try (NsgIndex index = NsgIndex.open(folder)) {
            assertArrayEquals(rows, index.ids().mapToObj(index::vector).toArray(float[][]::new));
        }
    }
}
