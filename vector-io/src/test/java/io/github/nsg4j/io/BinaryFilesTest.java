package io.github.nsg4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nsg4j.Graph;
import io.github.nsg4j.io.file.Format;
import io.github.nsg4j.io.matrix.NumberType;
import io.github.nsg4j.io.matrix.Rows;
import io.github.nsg4j.io.matrix.Shape;
import io.github.nsg4j.io.matrix.StripedRows;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BinaryFilesTest {
    @TempDir
    Path folder;

    private Path ints(String name, int... values) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(values);
        return Files.write(folder.resolve(name), bytes.array());
    }

    private Path npy(String dictionary, byte[] data) throws IOException {
        ByteBuffer bytes =
                ByteBuffer.allocate(10 + dictionary.length() + data.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.put((Format.NPY_MAGIC + "\1\0").getBytes(StandardCharsets.ISO_8859_1))
                .putShort((short) dictionary.length());
        return Files.write(
                folder.resolve("a.npy"),
                bytes.put(dictionary.getBytes(StandardCharsets.US_ASCII))
                        .put(data)
                        .array());
    }

    @Test
    void randomArraysComeBackInAnyTypeOrderAndLayout() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        List<String> types = List.of("f2", "f4", "f8", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8");
        for (int trial = 0; trial < 66; trial++) {
            String type = types.get(trial % types.size());
            int size = type.charAt(1) - '0';
            int rows = 1 + random.nextInt(trial % 6 == 0 ? 4000 : 20);
            int columns = 1 + random.nextInt(70);
            boolean fortran = random.nextBoolean();
            boolean bigEndian = random.nextBoolean();
            ByteBuffer data = ByteBuffer.allocate(rows * columns * size)
                    .order(bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
            List<List<Float>> expected = new ArrayList<>();
            for (int row = 0; row < rows; row++) {
                List<Float> vector = new ArrayList<>();
                for (int column = 0; column < columns; column++) {
                    vector.add(putRandom(
                            data.position(size * (fortran ? column * rows + row : row * columns + column)),
                            type,
                            random));
                }
                expected.add(vector);
            }
            String header = "{'shape': (%d, %d), 'fortran_order': %s, 'descr': '%s%s'}\n"
                    .formatted(rows, columns, fortran ? "True" : "False", bigEndian ? ">" : "<", type);
            assertThat(Loaded.from(npy(header, data.array())).vectors())
                    .as(header)
                    .isEqualTo(expected);
        }
    }

    private static float putRandom(ByteBuffer data, String type, SplittableRandom random) {
        int bits = 8 * (type.charAt(1) - '0');
        double real = random.nextGaussian();
        short half = Float.floatToFloat16((float) real);
        long raw = switch (type) {
            case "f2" -> half;
            case "f4" -> Float.floatToIntBits((float) real);
            case "f8" -> Double.doubleToLongBits(real);
            default -> type.startsWith("i") ? random.nextLong() >> (64 - bits) : random.nextLong() >>> (64 - bits);
        };
        for (int shift = 0; shift < bits; shift += 8) {
            data.put((byte) (raw >> (data.order().equals(ByteOrder.BIG_ENDIAN) ? bits - 8 - shift : shift)));
        }
        if (type.startsWith("f")) {
            return bits == 16 ? Float.float16ToFloat(half) : (float) real;
        }
        return Float.parseFloat(type.startsWith("i") ? Long.toString(raw) : Long.toUnsignedString(raw));
    }

    @Test
    void stripesOfAnyShapeAreStitchedWithinAnyBudget() throws IOException {
        SplittableRandom random = new SplittableRandom(2);
        for (int trial = 0; trial < 300; trial++) {
            Shape shape = new Shape(1 + random.nextInt(60), 1 + random.nextInt(20), NumberType.INT8);
            int width = 1 + random.nextInt(10);
            int height = 1 + random.nextInt(70);
            StripedRows.Stripes stripes = (stripe, first, count, band, offset) -> {
                assertThat((first + count - 1) / height).isEqualTo(first / height);
                for (int i = 0; i < count * width; i++) {
                    band[offset + i] = (byte) (23 * (first + i / width) + (long) stripe * width + i % width);
                }
            };
            Rows rows = new StripedRows(stripes, shape, ByteOrder.BIG_ENDIAN, width, height, 1 + random.nextInt(500));
            for (int row = 0; row < shape.rows(); row++) {
                ByteBuffer bytes = rows.next();
                for (int column = 0; column < shape.columns(); column++) {
                    assertThat(bytes.get(bytes.position() + column)).isEqualTo((byte) (23 * row + column));
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"real.fvecs", "real.fbin", "real-f4.npy", "real-f8-big-endian.h5", "real-pandas.parquet"})
    void aShortFileIsRefusedOnOpening(String name) throws IOException {
        byte[] whole = Files.readAllBytes(Loaded.FIXTURES.resolve("same/" + name));
        for (int length = 1; length < whole.length; length += 24) {
            Path file = Files.write(folder.resolve(name), Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> VectorFiles.open(file, ReadOptions.of(Role.BASE)))
                    .isInstanceOf(BadInputException.class);
        }
    }

    @Test
    void headersMustMatchTheFile() throws IOException {
        Loaded.assertRefused(ints("a.fbin", -1, 65_536, 0), "row 0", "claims 4294967295 rows");
        Loaded.assertRefused(ints("a.u8bin", 1, 2, 0, 0), "6 bytes follow");
        Loaded.assertRefused(ints("a.fvecs", Integer.MAX_VALUE, 0), "row 0", "outside 1 to 65,536");
        Loaded.assertRefused(ints("a.fvecs", 2, 0, 0, 2, 0), "row 1", "cut short");
        Loaded.assertRefused(ints("a.fvecs", 2, 0, 0, 1, 0), "row 1: dimension 1, but");
        Loaded.assertRefused(ints("a.fvecs", 1, 0, 3, 0, 0, 0), "row 1: dimension 3, but");
        Loaded.assertRefused(ints("a.fvecs"), "no rows");
        String header = "{'descr': '<f4', 'fortran_order': False, 'shape': (%s, 4), }";
        Loaded.assertRefused(npy(header.formatted(Long.MAX_VALUE), new byte[16]), "row 1", "cut short");
        Loaded.assertRefused(npy(header.formatted("9".repeat(30)), new byte[16]), "impossible shape");
    }

    @Test
    void filesThatCannotBeReadSayWhy() throws IOException {
        Loaded.assertRefused(folder.resolve("missing.npy"), "no such file");
        Loaded.assertRefused(folder, "folder");
        Loaded.assertRefused(ints("a.xyz", 1, 0), "--format");
        Loaded.assertRefused(ints("a.fvecs.gz", 1, 0), "gunzip");
        Loaded.assertRefused(ints("a.npy", 1, 2, 3, 4), "not an npy file");
        Loaded.assertRefused(ints("a.h5", 1, 2, 3, 4), "not an HDF5 file");
        assertThat(Loaded.from(ints("a.xyz", 1, 7), ReadOptions.of(Role.BASE).withFormat("IVECS"))
                        .brief())
                .isEqualTo("7");
        assertThatThrownBy(() -> Loaded.from(ints("a.ivecs", 1, 7), Loaded.columns("x", null)))
                .hasMessageContaining("no named columns");
    }

    @Test
    void neighboursKeepEveryBit() throws IOException {
        int[][] expected = {{Integer.MAX_VALUE, -1}};
        assertThat(VectorFiles.readNeighbours(ints("a.ivecs", 2, Integer.MAX_VALUE, -1)))
                .isDeepEqualTo(expected);
        assertThat(VectorFiles.readNeighbours(ints("a.ibin", 1, 2, Integer.MAX_VALUE, -1)))
                .isDeepEqualTo(expected);
        assertThat(VectorFiles.readNeighbours(ints("distances.ibin", 1, 2, Integer.MAX_VALUE, -1, 0, 0)))
                .isDeepEqualTo(expected);
        for (String bigAnn : List.of("deep-10M", "gt100.bin", "step1.gt100")) {
            assertThat(VectorFiles.readNeighbours(ints(bigAnn, 1, 2, Integer.MAX_VALUE, -1, 0, 0)))
                    .isDeepEqualTo(expected);
        }
        assertThatThrownBy(() -> VectorFiles.readNeighbours(ints("a.fvecs", 1, 0)))
                .hasMessageContaining("must be integers");
    }

    @Test
    void graphsKeepRepeatsLoopsAndLongLists() throws IOException {
        SplittableRandom random = new SplittableRandom(3);
        for (int trial = 0; trial < 20; trial++) {
            int nodes = 1 + random.nextInt(600);
            List<int[]> lists = IntStream.range(0, nodes)
                    .mapToObj(_ -> random.ints(random.nextInt(40), 0, nodes).toArray())
                    .toList();
            int[] body = lists.stream()
                    .flatMapToInt(list -> IntStream.concat(IntStream.of(list.length), IntStream.of(list)))
                    .toArray();
            int start = random.nextInt(nodes);
            int maxDegree = lists.stream().mapToInt(list -> list.length).max().orElseThrow();
            Graph knn = GraphFiles.readKnn(ints(trial + ".graph", body));
            Graph nsg = GraphFiles.readNsg(ints(
                    trial + ".nsg",
                    IntStream.concat(IntStream.of(1, start), IntStream.of(body)).toArray()));
            assertThat(IntStream.range(0, knn.nodes()).mapToObj(knn::neighbours))
                    .containsExactlyElementsOf(lists);
            try (OutputStream out = Files.newOutputStream(folder.resolve("out.nsg"))) {
                GraphFiles.writeNsg(nsg, out);
            }
            assertThat(folder.resolve("out.nsg"))
                    .hasSameBinaryContentAs(ints(
                            "expected.nsg",
                            IntStream.concat(IntStream.of(maxDegree, start), IntStream.of(body))
                                    .toArray()));
        }
    }

    @Test
    void brokenGraphsNameTheNode() {
        assertThatThrownBy(() -> GraphFiles.readNsg(ints("a.nsg", 1, 0, 1, 1, 1, 2)))
                .hasMessageContaining("a.nsg, node 1: the neighbour 2");
        assertThatThrownBy(() -> GraphFiles.readNsg(ints("b.nsg", 1, 0, 0, -1, 0)))
                .hasMessageContaining("node 1: it claims 4294967295");
        assertThatThrownBy(() -> GraphFiles.readNsg(ints("c.nsg", 1, 1, 0)))
                .hasMessageContaining("the navigating node 1");
        assertThatThrownBy(() -> GraphFiles.readKnn(ints("d.graph"))).hasMessageContaining("no nodes");
    }
}
