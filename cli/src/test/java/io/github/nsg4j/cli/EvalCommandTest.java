package io.github.nsg4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.nsg4j.evaltools.SyntheticVectors;
import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EvalCommandTest extends CommandTestBase {
    @Test
    void reportsTheRecallThatSearchReallyReaches() throws IOException {
        SyntheticVectors vectors = new SyntheticVectors(24, 1);
        nsg("build", fvecs("base.fvecs", vectors.next(4000)), "-o", index, "--degree", 8)
                .ok();
        Path queries = fvecs("q.fvecs", vectors.next(60));
        Path truth = folder.resolve("truth.ivecs");
        Path found = folder.resolve("found.ivecs");
        nsg("search", index, queries, "--exact", "-o", truth).ok();
        nsg("search", index, queries, "--beam", 10, "-o", found).ok();
        double recall = overlap(readInts(truth), readInts(found)) / 600.0;
        assertThat(recall).isLessThan(1);

        Path plot = folder.resolve("curve.png");
        JsonNode eval = nsg("eval", index, queries, "--samples", 50, "--plot", plot, "--json")
                .json();
        JsonNode narrowest = eval.at("/results/1");
        assertThat(eval.at("/results/0/setting").asText()).isEqualTo("default");
        assertThat(narrowest.get("beam").asInt()).isEqualTo(10);
        assertThat(narrowest.get("recall").asDouble()).isBetween(recall - 1e-9, recall + 1e-9);
        assertThat(narrowest.get("hops").asDouble()).isPositive();
        assertThat(narrowest.get("p50_microseconds").asDouble())
                .isBetween(0.0, narrowest.get("p99_microseconds").asDouble());
        assertThat(eval.get("nearest_neighbour_share").asDouble()).isBetween(0.5, 1.0);
        assertThat(eval.get("self_search_share").asDouble()).isBetween(0.9, 1.0);
        assertThat(plot).isNotEmptyFile();

        Result given = nsg("eval", index, queries, "--truth", truth, "--beam", 10, "--samples", 0, "--json");
        assertThat(given.json().at("/results/1/recall")).isEqualTo(narrowest.get("recall"));
        assertThat(given.err()).isEmpty();
    }

    private static long overlap(int[] truth, int[] found) {
        return IntStream.range(0, found.length)
                .filter(i -> i % 11 != 0
                        && Arrays.stream(truth, i / 11 * 11 + 1, i / 11 * 11 + 11)
                                .anyMatch(id -> id == found[i]))
                .count();
    }

    @Test
    void aTieWithTheKthNeighbourCounts() throws IOException {
        nsg("build", fvecs("ring.fvecs", new float[][] {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}), "-o", index)
                .ok();
        Result eval = nsg("eval", index, origin(), "-k", 2, "--truth", ints("t.ivecs", 2, 3, 2), "--json");
        assertThat(eval.json().at("/results/0/recall").asDouble()).isEqualTo(1);
        assertThat(eval.json().get("nearest_neighbour_share").isNull()).isTrue();
        assertThat(nsg("eval", index, origin()).ok().out()).contains("exact search", "1.0000", "p99", "hops");
    }

    @Test
    void truthMadeForOtherDataNeverFlatters() throws IOException {
        buildLine();
        Result eval = nsg("eval", index, origin(), "-k", 2, "--truth", ints("t.ivecs", 2, 3, 4), "--json");
        assertThat(eval.json().at("/results/0/recall").asDouble()).isZero();
        assertThat(eval.err()).contains("Warning", "t.ivecs");
        nsg("eval", index, origin(), "-k", 2, "--truth", ints("far.ivecs", 2, 0, 9))
                .badData("far.ivecs, row 0");
        nsg("eval", index, origin(), "-k", 3, "--truth", ints("short.ivecs", 2, 0, 1))
                .badData("k is 3");
        nsg("eval", index, fvecs("q.fvecs", LINE), "-k", 1, "--truth", ints("few.ivecs", 1, 0))
                .badData("1 query");
    }

    @Test
    void usesAnHdf5FilesNeighboursOnlyWhileTheyFit() throws IOException {
        Path data = buildFromHdf5("data.hdf5");
        assertThat(truthSource(data, 2)).isEqualTo(data.toString());
        assertThat(truthSource(data, 3)).isEqualTo("exact search");
        nsg("add", index, fvecs("near.fvecs", new float[] {9, 0})).ok();
        assertThat(truthSource(data, 2)).isEqualTo("exact search");
    }

    @ParameterizedTest
    @ValueSource(strings = {"data.hdf", "data.he5", "download"})
    void usesAnHdf5FilesNeighboursUnderAnyName(String name) throws IOException {
        Path data = buildFromHdf5(name);
        assertThat(truthSource(data, 2)).isEqualTo(data.toString());
    }

    private Path buildFromHdf5(String name) {
        Path data = folder.resolve(name);
        try (WritableHdfFile file = HdfFile.write(data)) {
            file.putDataset("train", LINE);
            file.putDataset("test", new float[][] {{9, 0}});
            file.putDataset("neighbors", new int[][] {{3, 2}});
        }
        nsg("build", data, "-o", index).ok();
        return data;
    }

    private String truthSource(Path queries, int k) {
        return nsg("eval", index, queries, "-k", k, "--json")
                .json()
                .get("truth")
                .asText();
    }

    @Test
    void recalibratingCommitsAndMeetsTheTargetOnQueriesFromElsewhere() throws IOException {
        nsg("build", fvecs("base.fvecs", new SyntheticVectors(48, 1).next(4000)), "-o", index)
                .ok();
        Path queries = fvecs("q.fvecs", new SyntheticVectors(48, 2).next(200));
        var before = namesIn(index);
        JsonNode eval = nsg("eval", index, queries, "--recalibrate", "--beam", 10, "--samples", 0, "--json")
                .json();
        assertThat(eval.at("/results/0/recall").asDouble()).isGreaterThanOrEqualTo(0.95);
        assertThat(namesIn(index)).isNotEqualTo(before);
        nsg("verify", index).ok();
    }

    @Test
    void refusesBadOptionsAndQueries() throws IOException {
        buildLine();
        nsg("eval", index, origin(), "-k", 0).badUsage("k must be");
        nsg("eval", index, origin(), "--beam", "20,5").badUsage("beam");
        nsg("eval", index, origin(), "--limit", 0).badUsage("--limit");
        nsg("eval", index, origin(), "--plot", "curve.gif").badUsage(".png");
        nsg("eval", index, origin(), "--plot", folder.resolve("no/curve.png")).badData("does not exist");
        nsg("eval", index, fvecs("wide.fvecs", new float[3])).badData("wide.fvecs", "dimension 3");
        assertThat(nsg("eval", index, fvecs("q.fvecs", LINE), "--limit", 2).ok().err())
                .contains("first 2 queries");
    }
}
