package io.github.nsg4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nsg4j.Metric;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackedBitsTest {
    private static final ReadOptions HAMMING = ReadOptions.of(Role.BASE).withMetric(Metric.HAMMING);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "unsigned.bvecs",
                "unsigned.u8bin",
                "unsigned-fortran.npy",
                "unsigned-appendable.h5",
                "unsigned.parquet",
                "unsigned-stream.arrow",
                "signed-i1.npy"
            })
    void bytesGiveEightBitsFromTheMostSignificant(String name) throws IOException {
        Path file = Loaded.FIXTURES.resolve("same/" + name);
        List<List<Float>> bits = Loaded.from(file).vectors().stream()
                .map(row -> row.stream()
                        .flatMap(value -> Integer.toBinaryString(0x100 | (value.intValue() & 0xFF))
                                .substring(1)
                                .chars()
                                .mapToObj(digit -> digit == '1' ? 1f : 0f))
                        .toList())
                .toList();
        assertThat(Loaded.from(file, HAMMING).vectors()).isEqualTo(bits);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "other/bits.hdf5",
                "same/signed-i8.npy",
                "same/real-pandas.parquet",
                "same/unsigned-pandas-index.csv"
            })
    void booleansAndWiderNumbersAreOneDimensionEach(String name) throws IOException {
        Path file = Loaded.FIXTURES.resolve(name);
        assertThat(Loaded.from(file, HAMMING)).isEqualTo(Loaded.from(file));
    }

    @Test
    void theLimitOnDimensionsCountsBits(@TempDir Path folder) throws IOException {
        ByteBuffer bytes =
                ByteBuffer.allocate(4 + 8193).order(ByteOrder.LITTLE_ENDIAN).putInt(8193);
        Path file = Files.write(folder.resolve("long.bvecs"), bytes.array());
        assertThatThrownBy(() -> Loaded.from(file, HAMMING))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("long.bvecs", "65,536 bits");
    }
}
