package io.github.nsg4j.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_32LE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.nsg4j.evaltools.SyntheticVectors;
import io.github.nsg4j.io.VectorFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchCommandTest extends CommandTestBase {
    @Test
    void printsATableCsvOrJsonLines() throws IOException {
        buildLine();
        Path queries = fvecs("q.fvecs", new float[] {2.5f, 0}, new float[] {15, 0});
        assertThat(nsg("search", index, queries, "-k", 2).ok().out()).isEqualTo("""
                query  rank  id  distance
                0         1  2   0.5
                0         2  1   1.5
                1         1  4   0.0
                1         2  3   8.0
                """);
        assertThat(nsg("search", index, queries, "-k", 1, "--output-format", "csv")
                        .ok()
                        .out())
                .isEqualTo("query,rank,id,distance\n0,1,2,0.5\n1,1,4,0.0\n");
        assertThat(nsg("search", index, queries, "-k", 2, "--json").ok().out()).isEqualTo("""
                {"query":0,"ids":[2,1],"distances":[0.5,1.5]}
                {"query":1,"ids":[4,3],"distances":[0.0,8.0]}
                """);
    }

    @Test
    void matricesArePaddedWithMinusOne() throws IOException {
        buildLine();
        Path ivecs = folder.resolve("found.ivecs");
        Path npy = folder.resolve("found.npy");
        assertThat(nsg("search", index, origin(), "-k", 7, "-o", ivecs).ok().out())
                .isEmpty();
        assertThat(readInts(ivecs)).containsExactly(7, 0, 1, 2, 3, 4, -1, -1);
        Path queries = fvecs("q.fvecs", LINE[4], LINE[0]);
        assertThat(nsg("search", index, queries, "--within", 3, "-o", npy, "--json")
                        .json()
                        .get("queries")
                        .asInt())
                .isEqualTo(2);
        assertThat(VectorFiles.readNeighbours(npy)).isDeepEqualTo(new int[][] {{4, -1, -1}, {0, 1, 2}});
    }

    @Test
    void ivecsRefusesIdsThatDoNotFitAndTheOldFileSurvives() throws IOException {
        buildNamed("5", "2147483648");
        Path found = text("found.ivecs", "earlier results");
        Path origin = origin();
        var before = namesIn(folder);
        nsg("search", index, origin, "-o", found).badData("2147483648", "does not fit");
        assertThat(found).hasContent("earlier results");
        assertThat(namesIn(folder)).isEqualTo(before);
    }

    @Test
    void anOutputKeepsItsLinkAndPermissions() throws IOException {
        buildLine();
        Path real = Files.setPosixFilePermissions(text("real.csv", ""), PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("link.csv"), real);
        nsg("search", index, origin(), "-o", link).ok();
        assertThat(link).isSymbolicLink();
        assertThat(real).content().startsWith("query,rank");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-------");
    }

    @Test
    void labelsStayTextInEveryFormat() throws IOException {
        String[] labels = {"=1+1", "\033[2J\u009b", "a,\"b\"\nc", "é😀", " @x", "-3"};
        buildNamed(labels);
        Path query = named("q.jsonl", "+q");
        assertThat(nsg("search", index, query).ok().out())
                .hasLineCount(7)
                .contains("\\u001b[2J\\u009b", "é😀")
                .doesNotContain("\033", "\u009b");
        assertThat(nsg("search", index, query, "--output-format", "csv").ok().out())
                .isEqualTo("""
                query,rank,id,distance
                '+q,1,'=1+1,0.0
                '+q,2,\\u001b[2J\\u009b,1.0
                '+q,3,"a,""b""\\u000ac",2.0
                '+q,4,é😀,3.0
                '+q,5,' @x,4.0
                '+q,6,'-3,5.0
                """);
        Result json = nsg("search", index, query, "--json");
        assertThat(json.out()).matches("[ -~]+\n");
        assertThat(json.json().get("ids")).extracting(JsonNode::textValue).containsExactly(labels);

        Path npy = folder.resolve("found.npy");
        nsg("search", index, query, "-k", 7, "-o", npy).ok();
        byte[] bytes = Files.readAllBytes(npy);
        assertThat(new String(bytes, 0, 128, ISO_8859_1))
                .contains("'<U7'", "(1, 7)")
                .endsWith("\n");
        assertThat(bytes).hasSize(128 + 7 * 28);
        assertThat(IntStream.range(0, 6).mapToObj(i -> new String(bytes, 128 + 28 * i, 28, UTF_32LE).replace("\0", "")))
                .containsExactly(labels);
    }

    @Test
    void likeFindsAStoredRowsNeighboursWithoutItself() throws IOException {
        buildNamed("a", "b", "7", "d");
        assertThat(nsg("search", index, "--like", "a", "--like", "7", "-k", 2, "--beam", 2, "--json")
                        .ids())
                .containsExactly("[\"b\",\"7\"]", "[\"b\",\"d\"]");
        nsg("search", index, "--like", "e").badData("no row \"e\"");
        nsg("search", index, "--like", "0").badData("no row \"0\"");
    }

    @Test
    void onlyAndWithinNarrowTheResults() throws IOException {
        buildLine();
        Path ids = text("ids.txt", "\uFEFF4\r\n\r\n 1 \r\n4\r\n99\r\n");
        Result only = nsg("search", index, origin(), "--only", ids, "--json");
        assertThat(only.ids()).containsExactly("[1,4]");
        assertThat(only.err()).contains("1 id not in the index", "\"99\" on line 5");
        assertThat(nsg("search", index, origin(), "--only", text("none.txt", ""), "--json")
                        .ids())
                .containsExactly("[]");
        assertThat(nsg("search", index, origin(), "--within", 7, "--json").ids())
                .containsExactly("[0,1,2,3]");
        assertThat(nsg("search", index, origin(), "--within", 7, "-k", 2, "--json")
                        .ids())
                .containsExactly("[0,1]");
        nsg("search", index, origin(), "--only", text("bad.txt", "1\nx\n")).badData("bad.txt, line 2");
        nsg("search", index, origin(), "--only", Files.writeString(folder.resolve("wide.txt"), "1\n", UTF_16))
                .badData("wide.txt", "UTF-8");
        nsg("search", index, origin(), "--only", folder.resolve("absent")).badData("absent: no such file");
    }

    @Test
    void answersManyBatchesInOrder() throws IOException {
        buildLine();
        Path queries = fvecs(
                "q.fvecs", IntStream.range(0, 9000).mapToObj(i -> LINE[i % 5]).toArray(float[][]::new));
        assertThat(nsg("search", index, queries, "-k", 1, "--output-format", "tsv")
                        .ok()
                        .out()
                        .lines()
                        .skip(1))
                .containsExactlyElementsOf(IntStream.range(0, 9000)
                        .mapToObj(i -> i + "\t1\t" + i % 5 + "\t0.0")
                        .toList());
        assertThat(nsg("search", index, queries, "-k", 1).ok().out()).hasLineCount(9001);
    }

    @Test
    void effortOptionsReachTheSearchAndStatsShowIt() throws IOException {
        SyntheticVectors vectors = new SyntheticVectors(24, 3);
        nsg("build", fvecs("base.fvecs", vectors.next(6000)), "-o", index).ok();
        Path query = fvecs("q.fvecs", vectors.next());
        Result narrow = nsg("search", index, query, "--beam", 10, "--stats", "--json");
        Result wide = nsg("search", index, query, "--beam", 100, "--stats", "--json");
        Result exact = nsg("search", index, query, "--exact", "--stats", "--json");
        assertThat(narrow.err()).contains("hops", "distance computations");
        assertThat(narrow.json().get("hops").asInt())
                .isPositive()
                .isLessThan(wide.json().get("hops").asInt());
        assertThat(exact.json().get("hops").asInt()).isZero();
        assertThat(nsg("search", index, query, "--recall", 1, "--json").ids()).isEqualTo(exact.ids());
    }

    @Test
    void badQueriesAreNamed() throws IOException {
        nsg("build", fvecs("base.fvecs", LINE[1], LINE[2]), "-o", index, "--metric", "cosine")
                .ok();
        nsg("search", index, fvecs("wide.fvecs", new float[] {1, 2, 3})).badData("wide.fvecs", "dimension 3");
        nsg("search", index, fvecs("zero.fvecs", LINE[1], LINE[0], LINE[2])).badData("zero.fvecs, row 1", "zero");
        nsg("search", index, fvecs("nan.fvecs", new float[] {Float.NaN, 1})).badData("nan.fvecs, row 0");
    }

    @Test
    void pointsOutThatFormatDescribesTheInput() throws IOException {
        buildLine();
        nsg("search", index, origin(), "--format", "csv").badData("--output-format");
        nsg("search", index, origin(), "--format", "table").badUsage("--output-format");
    }

    @Test
    void neverOverwritesWhatItReads() throws IOException {
        buildLine();
        Path queries = text("q.csv", "1.5,0\n");
        nsg("search", index, queries, "-o", queries).badUsage("also an input");
        Path segment = index.resolve(
                nsg("info", index, "--json").json().at("/segments/0/file").asText());
        nsg("search", index, queries, "-o", segment, "--output-format", "csv").badUsage("inside the index");
        nsg("search", index, queries, "-o", folder.resolve("no/such.csv")).badData("does not exist");
        assertThat(queries).hasContent("1.5,0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-k 0",
                "-k many",
                "--recall 0",
                "--recall 95",
                "--beam 9",
                "--beam 20 --exact",
                "--within NaN",
                "--recall 0.9 --beam 20",
                "--like 1",
                "-o found.xls",
                "--json --output-format csv",
                "--threads 0"
            })
    void badOptionsAreBadUsage(String options) throws IOException {
        buildLine();
        Stream<Object> command = Stream.of("search", index, origin());
        nsg(Stream.concat(command, Stream.of(options.split(" "))).toArray()).badUsage("nsg search");
    }
}
