package io.github.nsg4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.nsg4j.evaltools.SyntheticVectors;
import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Narrow storage, packed bits, and the memory that searches need. */
class StorageCommandsTest extends CommandTestBase {
    @Test
    void halfFloatsAreRoundedAndTakeLessRoom() throws IOException {
        Path base = fvecs("base.fvecs", new SyntheticVectors(256, 1).next(500));
        long whole = nsg("build", base, "-o", folder.resolve("whole"), "--json")
                .json()
                .get("bytes")
                .asLong();
        assertThat(nsg("build", base, "-o", index, "--storage", "float16", "--json")
                        .json()
                        .get("bytes")
                        .asLong())
                .isLessThan(whole * 2 / 3);

        nsg("build", text("a.csv", "[0.1 2]"), "-o", index, "--storage", "float16", "--force")
                .ok();
        nsg("add", index, text("b.csv", "[0.3 2]")).ok();
        assertThat(nsg("get", index, 1, "--json").json().at("/vector/0").floatValue())
                .isEqualTo(Float.float16ToFloat(Float.floatToFloat16(0.3f)));
    }

    @Test
    void aValueThatDoesNotFitIsRefusedByItsPlace() throws IOException {
        Path base = fvecs("base.fvecs", new float[] {1, 2}, new float[] {300, 2}, new float[] {70_000, 2});
        nsg("build", base, "-o", index, "--storage", "int8").badData("base.fvecs, row 1", "300");
        nsg("build", base, "-o", index, "--storage", "float16").badData("base.fvecs, row 2", "70000");
        nsg("build", base, "-o", index, "--metric", "hamming").badData("base.fvecs, row 0");
        assertThat(index).doesNotExist();
    }

    @Test
    void bytesArePackedBitsUnderHamming() throws IOException {
        Path base = u8bin("base.u8bin", 2, 0x80, 0x01, 0xFF, 0x0F, 0x00, 0x00);
        JsonNode built = nsg("build", base, "-o", index, "--metric", "hamming", "--storage", "bits", "--json")
                .json();
        assertThat(built.get("dimension").asInt()).isEqualTo(16);
        nsg("add", index, u8bin("more.u8bin", 2, 0xC0, 0x01)).ok();

        JsonNode found =
                nsg("search", index, u8bin("q.u8bin", 2, 0x80, 0x01), "--json").json();
        assertThat(found.get("ids")).hasToString("[0,3,2,1]");
        assertThat(found.get("distances")).map(JsonNode::asInt).containsExactly(0, 1, 2, 10);
        Path unpacked = text("q.csv", "[1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1]");
        assertThat(nsg("search", index, unpacked, "--json").json()).isEqualTo(found);
        nsg("search", index, text("numbers.csv", "[128 1]")).badData("numbers.csv", "dimension 16", "uint8");
    }

    @Test
    void aHammingDataSetBuildsAndEvaluates() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        Path data = folder.resolve("bits.hdf5");
        try (WritableHdfFile file = HdfFile.write(data)) {
            file.putAttribute("distance", "hamming");
            file.putDataset("train", randomBytes(random, 2500));
            file.putDataset("test", randomBytes(random, 50));
        }
        JsonNode built = nsg("build", data, "-o", index, "--json").json();
        assertThat(built.get("metric").asText()).isEqualTo("hamming");
        assertThat(built.get("dimension").asInt()).isEqualTo(64);
        JsonNode eval = nsg("eval", index, data, "--beam", 100, "--samples", 20, "--json")
                .json();
        assertThat(eval.at("/results/0/recall").asDouble()).isGreaterThanOrEqualTo(0.95);
        assertThat(eval.get("self_search_share").asDouble()).isGreaterThan(0.9);

        assertThat(nsg("build", data, "-o", index, "--force", "--metric", "l2", "--json")
                        .json()
                        .get("dimension")
                        .asInt())
                .isEqualTo(8);
    }

    @Test
    void aSearchPastMemoryFindsTheSameRows() throws IOException {
        SyntheticVectors vectors = new SyntheticVectors(128, 1);
        nsg("build", fvecs("base.fvecs", vectors.next(2500)), "-o", index, "--layout", "small")
                .ok();
        JsonNode info = nsg("info", index, "--json").json();
        long resident = info.get("resident_bytes").asLong();
        assertThat(resident)
                .isPositive()
                .isLessThan(info.get("bytes").asLong() / 2)
                .isEqualTo(info.at("/segments/0/resident_bytes").asLong());
        assertThat(nsg("info", index).ok().out()).contains("resident bytes");

        Path queries = fvecs("q.fvecs", vectors.next(20));
        assertThat(nsg("search", index, queries, "--memory", resident, "--json").ids())
                .hasSize(20)
                .isEqualTo(nsg("search", index, queries, "--json").ids());
        nsg("search", index, queries, "--memory", "lots").badUsage("--memory");
        nsg("search", index, queries, "--memory", "0").badUsage("--memory");
    }

    private static byte[][] randomBytes(SplittableRandom random, int count) {
        byte[][] rows = new byte[count][8];
        for (byte[] row : rows) {
            random.nextBytes(row);
        }
        return rows;
    }

    private Path u8bin(String name, int columns, int... values) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(8 + values.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.putInt(values.length / columns).putInt(columns);
        for (int value : values) {
            bytes.put((byte) value);
        }
        return Files.write(folder.resolve(name), bytes.array());
    }
}
