package io.github.nsg4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Metric;
import io.github.nsg4j.build.SegmentBuilder;
import io.github.nsg4j.evaltools.SyntheticVectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class UpdateCommandsTest extends CommandTestBase {
    @Test
    void addCountsOnFromTheLargestIdEverUsed() throws IOException {
        buildLine();
        JsonNode deleted =
                nsg("delete", index, text("ids.txt", "4\n0\n4\n77\n"), "--json").json();
        assertThat(deleted.get("deleted").asInt()).isEqualTo(2);
        assertThat(deleted.get("missing").asInt()).isEqualTo(1);
        assertThat(nsg("add", index, fvecs("more.fvecs", new float[] {2, 0}))
                        .ok()
                        .out())
                .startsWith("Added 1 row and");
        assertThat(allIds()).isEqualTo("[1,5,2,3]");

        JsonNode compacted = nsg("compact", index, "--json").json();
        assertThat(compacted.get("segments")).hasSize(1);
        assertThat(compacted.at("/segments/0/deleted").asInt()).isZero();
        assertThat(allIds()).isEqualTo("[1,5,2,3]");
    }

    @Test
    void addReplacesRowsAndSaysHowMany() throws IOException {
        buildLine();
        JsonNode added = nsg("add", index, fvecs("m.fvecs", new float[] {2, 0}, LINE[4]), "--first-id", 4, "--json")
                .json();
        assertThat(added.get("added").asInt()).isEqualTo(1);
        assertThat(added.get("replaced").asInt()).isEqualTo(1);
        assertThat(allIds()).isEqualTo("[0,1,4,2,3,5]");
    }

    @Test
    void aLabelledIndexTakesNumbersAsLabels() throws IOException {
        buildNamed("a", "b c", "d");
        nsg("add", index, named("more.jsonl", "1", "d")).ok();
        assertThat(allIds()).isEqualTo("[\"a\",\"1\",\"b c\",\"d\"]");
        nsg("delete", index, text("ids.txt", "0\n1\nb c\n")).ok();
        assertThat(allIds()).isEqualTo("[\"a\",\"d\"]");
        nsg("add", index, origin()).badData("labels", "--id-column");
    }

    @Test
    void aFailedChangeChangesNothing() throws IOException {
        buildLine();
        var files = namesIn(index);
        nsg("add", index, fvecs("nan.fvecs", LINE[1], new float[] {Float.NaN, 0}))
                .badData("nan.fvecs, row 1");
        nsg("add", index, fvecs("wide.fvecs", new float[3])).badData("wide.fvecs", "dimension 3");
        nsg("add", index, named("mixed.jsonl", "1", "x")).badData("mixed.jsonl, line 2", "whole numbers");
        nsg("add", index, named("twice.jsonl", "9", "9")).badData("twice.jsonl, line 2", "comes twice");
        nsg("add", index, origin(), "--memory", "x").badUsage("--memory");
        nsg("delete", index, text("ids.txt", "1\n2.0\n")).badData("ids.txt, line 2");
        nsg("delete", index, folder).badData("folder");
        assertThat(allIds()).isEqualTo("[0,1,2,3,4]");
        assertThat(namesIn(index)).isEqualTo(files);
    }

    @Test
    void changesKeepToTheBudgetThatSplitTheIndexUntilItIsCompacted() throws IOException {
        SyntheticVectors vectors = new SyntheticVectors(8, 1);
        long memory = SegmentBuilder.workingBytes(4500, 8, BuildOptions.of(Metric.L2));
        List<String> split = nsg(
                        "build", fvecs("base.fvecs", vectors.next(9000)), "-o", index, "--memory", memory, "--json")
                .json()
                .findValuesAsText("file");
        assertThat(split).hasSize(2);

        Path one = fvecs("one.fvecs", vectors.next());
        assertThat(nsg("add", index, one, "--json").json().findValuesAsText("file"))
                .containsAll(split);
        assertThat(nsg("delete", index, text("ids.txt", "1"), "--json").json().findValuesAsText("file"))
                .containsAll(split);

        List<String> whole = nsg("compact", index, "--json").json().findValuesAsText("file");
        assertThat(whole).hasSize(1);
        assertThat(nsg("compact", index, "--memory", "200M", "--json").json().findValuesAsText("file"))
                .isEqualTo(whole);
    }

    @Test
    void anEmptiedIndexStillWorks() throws IOException {
        buildLine();
        nsg("delete", index, text("ids.txt", "0\n1\n2\n3\n4\n")).ok();
        assertThat(allIds()).isEqualTo("[]");
        nsg("compact", index).ok();
        nsg("verify", index).ok();
        assertThat(nsg("info", index).ok().out()).containsPattern("rows +0");
        nsg("eval", index, origin()).badData("no rows");
        nsg("export", index, "-o", folder.resolve("g.nsg")).badData("no rows");
        nsg("add", index, origin()).ok();
        assertThat(allIds()).isEqualTo("[5]");
    }
}
