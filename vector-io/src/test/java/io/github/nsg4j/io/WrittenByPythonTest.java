package io.github.nsg4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nsg4j.Metric;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files written by numpy, h5py, pyarrow and pandas; see generate.py beside them. */
class WrittenByPythonTest {
    @TempDir
    Path folder;

    static List<Path> sameMatrix() throws IOException {
        try (Stream<Path> files = Files.list(Loaded.FIXTURES.resolve("same"))) {
            return files.sorted().toList();
        }
    }

    private static Loaded expected(String name) {
        Loaded expected = new Loaded(new ArrayList<>(), new ArrayList<>());
        for (int row = 0; row < 37; row++) {
            List<Float> vector = new ArrayList<>();
            for (int column = 0; column < 5; column++) {
                float pattern = (row * 31 + column * 17) % 101;
                vector.add(
                        name.startsWith("real")
                                ? (pattern - 50) / 8
                                : name.startsWith("signed") ? pattern - 50 : pattern + 150);
            }
            expected.vectors().add(vector);
            if (name.contains("tokens")) {
                expected.labels().add("café_" + row);
            } else if (name.contains("ids") || name.contains("words")) {
                expected.labels().add(name.contains("ids") ? String.valueOf(1000 + 3 * row) : "café " + row);
            }
        }
        return expected;
    }

    @ParameterizedTest
    @MethodSource("sameMatrix")
    void everyFormGivesTheSameRows(Path file) throws IOException {
        assertThat(Loaded.from(file)).isEqualTo(expected(file.getFileName().toString()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cube.npy           | shape [2, 2, 2]
            complex.npy        | c8 is not supported
            objects.npy        | pickled Python objects
            empty.npy          | no rows
            two.h5             | several matrices: [a, b]
            unwritten.h5       | none was written
            part-written.h5    | never written
            ragged.parquet     | row 1: dimension 1, but the first row has dimension 2
            null-row.parquet   | row 1: the vector is missing
            null-value.parquet | row 1: the vector holds a null
            null-id.parquet    | row 1: the id is missing
            sparse-map.parquet | not as a map or sparse pairs
            sparse-pairs.parquet | not as a map or sparse pairs
            brotli.parquet     | BROTLI compression is not supported
            two.npz            | several matrices: [a, b]
            sparse.npz         | sparse matrix
            pickled-ids.npz    | array ids: the array holds pickled Python objects
            f8.safetensors     | "F8_E4M3" is not supported
            sparse-map.arrow   | not as a map or sparse pairs
            null-row.arrow     | row 1: the vector is missing
            two.parquet        | several columns could hold the vector: a, b
            """)
    void refusalsNameTheCause(String name, String cause) {
        Loaded.assertRefused(Loaded.FIXTURES.resolve("bad/" + name), cause);
    }

    @Test
    void optionsSettleAmbiguousFiles() throws IOException {
        assertThat(Loaded.from(Loaded.FIXTURES.resolve("bad/two.parquet"), Loaded.columns("b", null))
                        .brief())
                .isEqualTo("2 3");
        assertThat(Loaded.from(Loaded.FIXTURES.resolve("bad/two.h5"), Loaded.columns("/b", null))
                        .vectors())
                .isEqualTo(expected("real").vectors().subList(0, 3));
        for (String name :
                List.of("real-ids.h5", "real-ids-pandas-range.parquet", "real-ids.jsonl", "real-words-glove.txt")) {
            assertThat(Loaded.from(Loaded.FIXTURES.resolve("same/" + name), Loaded.columns(null, "none")))
                    .isEqualTo(expected("real"));
        }
    }

    @Test
    void aChunkChecksumIsVerified() throws IOException {
        byte[] bytes = Files.readAllBytes(Loaded.FIXTURES.resolve("same/real-checksummed.h5"));
        bytes[bytes.length - 10] ^= 1;
        Loaded.assertRefused(Files.write(folder.resolve("a.h5"), bytes), "checksum does not match");
    }

    @ParameterizedTest
    @ValueSource(strings = {"real.fvecs", "real-f4.npy"})
    void plainBinaryFilesNeedNoLibrary(String name) throws Exception {
        URL[] ours = Stream.of(VectorFiles.class, Metric.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        try (URLClassLoader loader = new URLClassLoader(ours, ClassLoader.getPlatformClassLoader())) {
            Class<?> role = loader.loadClass(Role.class.getName());
            Class<?> options = loader.loadClass(ReadOptions.class.getName());
            Object base = options.getMethod("of", role)
                    .invoke(null, role.getField("BASE").get(null));
            Method open = loader.loadClass(VectorFiles.class.getName()).getMethod("open", Path.class, options);
            try (AutoCloseable reader =
                    (AutoCloseable) open.invoke(null, Loaded.FIXTURES.resolve("same/" + name), base)) {
                float[] row = new float[5];
                loader.loadClass(VectorReader.class.getName())
                        .getMethod("next", float[].class)
                        .invoke(reader, (Object) row);
                assertThat(row).startsWith(-6.25f, -4.125f);
            }
        }
    }

    @Test
    void aParquetPageThatOverrunsItsColumnIsRefused() throws IOException {
        byte[] bytes = Files.readAllBytes(Loaded.FIXTURES.resolve("same/unsigned.parquet"));
        // The high byte of the first page's stored size.
        bytes[11] = 0x7F;
        Loaded.assertRefused(Files.write(folder.resolve("a.parquet"), bytes), "past the end of the column");
    }

    @Test
    void aParquetFileMayEndSoonAfterItsDictionary() throws IOException {
        assertThat(Loaded.from(Loaded.FIXTURES.resolve("other/short-tail.parquet"))
                        .vectors())
                .containsExactly(
                        IntStream.range(0, 300).mapToObj(i -> (float) i).toList());
    }

    @Test
    void anArchivesChecksumIsVerified() throws IOException {
        byte[] bytes = Files.readAllBytes(Loaded.FIXTURES.resolve("same/real.npz"));
        bytes[400] ^= 1;
        Loaded.assertRefused(Files.write(folder.resolve("a.npz"), bytes), "checksum does not match");
    }

    @Test
    void anUnknownDistanceStopsOnlyThoseWhoAskForIt() throws IOException {
        Path file = Loaded.FIXTURES.resolve("other/bits.hdf5");
        assertThat(Loaded.from(file).brief()).isEqualTo("1 0 1");
        assertThatThrownBy(() -> StatedMetric.agreed(VectorInput.of(file).statedMetrics()))
                .hasMessageContainingAll("jaccard", "--metric");
        assertThat(new StatedMetric("a.h5", "normalized").metric()).contains(Metric.COSINE);
    }

    @Test
    void aSingleVectorIsOneRow() throws IOException {
        assertThat(Loaded.from(Loaded.FIXTURES.resolve("other/single.npy")).vectors())
                .containsExactly(expected("real").vectors().getFirst());
    }

    @Test
    void aBenchmarkFileSuppliesEachPart() throws IOException {
        Path file = Loaded.FIXTURES.resolve("other/benchmark.hdf5");
        assertThat(Loaded.from(file)).isEqualTo(expected("real"));
        assertThat(Loaded.from(file, ReadOptions.of(Role.QUERIES)).vectors()).hasSize(2);
        assertThat(VectorFiles.readNeighbours(file)).isDeepEqualTo(new int[][] {{(1 << 24) + 1, 0}, {1, 2}});
        try (VectorReader reader = VectorFiles.open(file, ReadOptions.of(Role.BASE))) {
            assertThat(StatedMetric.agreed(reader.statedMetrics())).contains(Metric.COSINE);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "real-f4.npy, DATA.NPY",
        "real-f4.npy, data",
        "real-chunked.h5, data.bin",
        "real-pandas.parquet, part-0",
        "real-savetxt.txt, DATA.CSV",
        "real-pandas-index.csv, data.txt"
    })
    void otherNamesWork(String fixture, String name) throws IOException {
        assertThat(Loaded.from(Files.copy(Loaded.FIXTURES.resolve("same/" + fixture), folder.resolve(name))))
                .isEqualTo(expected("real"));
    }
}
