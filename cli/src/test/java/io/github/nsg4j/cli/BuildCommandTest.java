package io.github.nsg4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.evaltools.SyntheticVectors;
import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuildCommandTest extends CommandTestBase {
    @Test
    void numbersRowsAcrossFilesAndStatesItsDiskNeed() throws IOException {
        Path first = fvecs("a.fvecs", LINE[0], LINE[1]);
        Result built = nsg("build", first, text("b.csv", "3,0\n7,0\n"), "-o", index, "--first-id", 100, "--json");
        assertThat(built.json().get("rows").asInt()).isEqualTo(4);
        assertThat(built.err()).contains("4 rows", "of disk");
        assertThat(allIds()).isEqualTo("[100,101,102,103]");
    }

    @Test
    void infoAndVerifyDescribeTheIndex() throws IOException {
        Path base = fvecs("base.fvecs", new SyntheticVectors(12, 1).next(2500));
        nsg("build", base, "-o", index, "--metric", "COSINE", "--degree", 16, "--threads", 1, "--seed", 7)
                .ok();
        JsonNode info = nsg("info", index, "--json").json();
        assertThat(info.get("rows").asInt()).isEqualTo(2500);
        assertThat(info.get("dimension").asInt()).isEqualTo(12);
        assertThat(info.get("metric").asText()).isEqualTo("cosine");
        assertThat(info.get("max_degree").asInt()).isBetween(2, 16);
        assertThat(info.get("average_degree").asDouble()).isBetween(2.0, 16.0);
        assertThat(info.at("/segments/0/default_search").asText()).isEqualTo("graph");
        assertThat(nsg("info", index).ok().out())
                .contains(
                        "2,500",
                        info.get("kernel").asText(),
                        info.at("/segments/0/scorer").asText());
        assertThat(nsg("verify", index, "--json").json().get("ok").asBoolean()).isTrue();

        Path segment = index.resolve(info.at("/segments/0/file").asText());
        byte[] bytes = Files.readAllBytes(segment);
        bytes[bytes.length / 2] ^= 1;
        Files.write(segment, bytes);
        nsg("verify", index).badData(segment.getFileName().toString());
        nsg("build", base, "-o", index, "--force").ok();
        assertThat(nsg("verify", index).ok().out()).contains("ok");
    }

    @Test
    void thePapersOptionsReachTheBuilder() throws IOException {
        Path base = fvecs("base.fvecs", new SyntheticVectors(12, 1).next(2500));
        JsonNode relaxed =
                nsg("build", base, "-o", folder.resolve("relaxed"), "--json").json();
        JsonNode paper = nsg(
                        "build",
                        base,
                        "-o",
                        index,
                        "--no-hubs",
                        "--strict",
                        "--scorer",
                        "exact",
                        "--knn",
                        20,
                        "--build-beam",
                        40,
                        "--candidates",
                        100,
                        "--json")
                .json();
        assertThat(paper.at("/segments/0/scorer").asText()).contains("exact");
        assertThat(paper.get("average_degree").asDouble())
                .isLessThan(relaxed.get("average_degree").asDouble());
        JsonNode small = nsg("build", base, "-o", folder.resolve("small"), "--layout", "small", "--json")
                .json();
        assertThat(small.get("bytes").asLong()).isLessThan(relaxed.get("bytes").asLong());
    }

    @Test
    void aMemoryBudgetSplitsTheIndexIntoSegments() throws IOException {
        Path base = fvecs("base.fvecs", new SyntheticVectors(32, 1).next(12_000));
        JsonNode built =
                nsg("build", base, "-o", index, "--memory", "10M", "--json").json();
        assertThat(built.get("segments").size()).isGreaterThan(1);
        assertThat(built.get("rows").asInt()).isEqualTo(12_000);
    }

    @Test
    void anHdf5FileSuppliesTheMetricUnlessOneIsGiven() {
        Path data = folder.resolve("data.hdf5");
        try (WritableHdfFile file = HdfFile.write(data)) {
            file.putAttribute("distance", "angular");
            file.putDataset("train", new float[][] {{1, 0}, {0, 1}});
            file.putDataset("test", new float[][] {{1, 9}});
        }
        assertThat(nsg("build", data, "-o", index, "--json")
                        .json()
                        .get("metric")
                        .asText())
                .isEqualTo("cosine");
        assertThat(nsg("search", index, data, "--json").ids()).containsExactly("[1,0]");
        Result overridden = nsg("build", data, "-o", index, "--force", "--metric", "dot", "--json");
        assertThat(overridden.json().get("metric").asText()).isEqualTo("dot");
        assertThat(overridden.err()).contains("meant for cosine");
    }

    @Test
    void replacesAnIndexOnlyWithForceAndOnlyWithAWholeOne() throws IOException {
        buildLine();
        Path notes = Files.writeString(index.resolve("notes.txt"), "mine");
        var before = namesIn(index);
        Path other = fvecs("other.fvecs", new float[] {1, 2, 3});
        nsg("build", other, "-o", index).badData("--force");
        nsg("build", fvecs("nan.fvecs", LINE[1], new float[] {Float.NaN, 0}), "-o", index, "--force")
                .badData("nan.fvecs, row 1");
        assertThat(allIds()).isEqualTo("[0,1,2,3,4]");
        assertThat(namesIn(index)).isEqualTo(before);

        nsg("build", other, "-o", index, "--force").ok();
        assertThat(nsg("search", index, other, "--json").ids()).containsExactly("[0]");
        assertThat(notes).hasContent("mine");
    }

    @Test
    void forceKeepsNothingOfTheOldIndexWhenLabelsTurnUpLate() throws IOException {
        buildLine();
        nsg("build", named("late.jsonl", "7", "x"), "-o", index, "--force").ok();
        assertThat(allIds()).isEqualTo("[\"7\",\"x\"]");
    }

    @Test
    void forceNeverDeletesWhatIsNotAnIndex() throws IOException {
        Path base = fvecs("line.fvecs", LINE);
        nsg("build", base, "-o", base, "--force").badData("not a folder");
        nsg("build", base, "-o", folder, "--force");
        assertThat(readInts(base)).hasSize(15);
    }

    @Test
    void aSecondWriterIsRefusedEvenWithForce() throws IOException {
        buildLine();
        try (NsgWriter _ = NsgWriter.open(index)) {
            nsg("build", origin(), "-o", index, "--force").badData("writer");
            nsg("add", index, origin()).badData("writer");
        }
        assertThat(allIds()).isEqualTo("[0,1,2,3,4]");
    }

    @Test
    void badInputIsNamedAndLeavesNothingBehind() throws IOException {
        Path nested = folder.resolve("new/index");
        Path line = fvecs("line.fvecs", LINE);
        Path cut = Files.write(folder.resolve("cut.fvecs"), Arrays.copyOf(Files.readAllBytes(line), 30));
        Path infinite = fvecs("inf.fvecs", LINE[1], LINE[2], new float[] {0, Float.POSITIVE_INFINITY});
        nsg("build", infinite, "-o", nested).badData("inf.fvecs, row 2");
        nsg("build", line, "-o", nested, "--metric", "cosine").badData("line.fvecs, row 0", "zero");
        nsg("build", cut, "-o", nested).badData("cut.fvecs");
        nsg("build", text("empty.fvecs", ""), "-o", nested).badData("empty.fvecs");
        nsg("build", folder.resolve("absent.npy"), "-o", nested).badData("absent.npy");
        nsg("build", line, fvecs("wide.fvecs", new float[3]), "-o", nested).badData("wide.fvecs", "dimension 3");
        nsg("build", line, named("named.jsonl", "a"), "-o", nested).badData("only one of");
        nsg("build", line, "-o", nested, "--first-id", Long.MAX_VALUE - 2).badData("line.fvecs, row");
        assertThat(nested.getParent()).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--metric jaccard",
                "--storage int4",
                "--storage bits",
                "--metric hamming --storage int8",
                "--layout tiny",
                "--degree 0",
                "--degree 1",
                "--degree 2000",
                "--threads 0",
                "--memory lots",
                "--memory 4",
                "--knn -1",
                "--scorer x",
                "--format xls",
                "--first-id 1.5",
                "--first-id 1 --id-column id"
            })
    void badOptionsAreBadUsage(String options) throws IOException {
        Stream<Object> command = Stream.of("build", origin(), "-o", index);
        nsg(Stream.concat(command, Stream.of(options.split(" "))).toArray()).badUsage("nsg build");
        assertThat(index).doesNotExist();
    }

    @Test
    void refusesAPipeRatherThanLoseItsFirstRows() throws Exception {
        Path pipe = folder.resolve("rows.csv");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        nsg("build", pipe, "-o", index).badData("rows.csv", "not a pipe");
    }

    @Test
    void wholeNumbersBecomeIds() throws IOException {
        buildNamed("9007199254740993", "-5", "0");
        assertThat(allIds()).isEqualTo("[9007199254740993,-5,0]");
        try (NsgIndex opened = NsgIndex.open(index)) {
            assertThat(opened.vector(-5)).containsExactly(1, 0);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"007", "+7", "-0", "7.5", "99999999999999999999", "seven"})
    void oneCellThatIsNoIdMakesEveryCellALabel(String odd) throws IOException {
        buildNamed("7", "100", odd);
        assertThat(allIds()).isEqualTo("[\"7\",\"100\",\"" + odd + "\"]");
        Path found = folder.resolve("found.ivecs");
        nsg("search", index, origin(), "-k", 3, "-o", found).ok();
        assertThat(readInts(found)).containsExactly(3, 0, 1, 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "word"})
    void anIdThatComesTwiceIsNamedWithBothPlaces(String prefix) throws IOException {
        Path first = named(
                "a.jsonl", IntStream.range(0, 5000).mapToObj(i -> prefix + i).toArray(String[]::new));
        Path second = named("b.jsonl", prefix + 5000, prefix + 41);
        nsg("build", first, second, "-o", index)
                .badData("b.jsonl, line 2", "\"" + prefix + "41\" comes twice", "a.jsonl, line 42");
        assertThat(index).doesNotExist();
        nsg("build", second, second, "-o", index, "--id-column", "none").ok();
        assertThat(allIds()).isEqualTo("[0,2,1,3]");
    }
}
