package io.github.nsg4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.nsg4j.Graph;
import io.github.nsg4j.evaltools.SyntheticVectors;
import io.github.nsg4j.io.GraphFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GraphCommandsTest extends CommandTestBase {
    private static final int ROWS = 2500;

    @Test
    void anExportedGraphReachesEveryNodeAndImportsWithEveryEdge() throws IOException {
        SyntheticVectors vectors = new SyntheticVectors(16, 1);
        Path base = fvecs("base.fvecs", vectors.next(ROWS));
        nsg("build", base, "-o", index).ok();
        Graph first = export(index, "first.nsg");
        assertThat(reached(first)).isEqualTo(ROWS);

        Path imported = folder.resolve("imported");
        nsg("import", folder.resolve("first.nsg"), base, "-o", imported).ok();
        nsg("verify", imported).ok();
        Graph second = export(imported, "second.nsg");
        for (int node = 0; node < ROWS; node++) {
            assertThat(second.neighbours(node)).contains(first.neighbours(node));
        }
        assertThat(recallAtBeam100(imported, vectors)).isGreaterThanOrEqualTo(0.99);
    }

    @Test
    void buildsOnAKnnGraph() throws IOException {
        SyntheticVectors vectors = new SyntheticVectors(16, 2);
        Path base = fvecs("base.fvecs", vectors.next(ROWS));
        Path knn = folder.resolve("knn.ivecs");
        nsg("build", base, "-o", index).ok();
        nsg("search", index, base, "-k", 20, "--exact", "-o", knn).ok();
        nsg("build", base, "-o", index, "--force", "--knn-graph", knn).ok();
        nsg("verify", index).ok();
        assertThat(recallAtBeam100(index, vectors)).isGreaterThanOrEqualTo(0.99);
    }

    @Test
    void aTinyIndexExportsToo() throws IOException {
        buildLine();
        assertThat(reached(export(index, "line.nsg"))).isEqualTo(5);
    }

    @Test
    void exportKeepsThePermissionsOfTheFileItReplaces() throws IOException {
        buildLine();
        Path old = text("line.nsg", "old");
        Files.setPosixFilePermissions(old, PosixFilePermissions.fromString("rw-------"));
        assertThat(export(index, "line.nsg").nodes()).isEqualTo(5);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(old)))
                .isEqualTo("rw-------");
        assertThat(namesIn(folder)).containsExactly("index", "line.fvecs", "line.nsg");
    }

    @Test
    void refusesGraphsThatDoNotFitTheVectors() throws IOException {
        Path pair = ints("pair.nsg", 1, 0, 1, 1, 1, 0);
        nsg("import", pair, fvecs("line.fvecs", LINE), "-o", index).badData("pair.nsg", "2 nodes", "5 rows");
        nsg("import", pair, named("three.jsonl", "a", "b", "c"), "-o", index).badData("pair.nsg", "3 rows");
        nsg("import", pair, named("falling.jsonl", "2", "1"), "-o", index).badData("must ascend");
        nsg("import", ints("cut.nsg", 1, 0, 1), origin(), "-o", index).badData("cut.nsg");
        nsg("build", origin(), "-o", index, "--knn-graph", ints("knn.graph", 1, 1, 1, 0))
                .badData("2 nodes");
        assertThat(index).doesNotExist();
    }

    @Test
    void exportAsksForACompactIndex() throws IOException {
        nsg("build", fvecs("base.fvecs", new SyntheticVectors(4, 1).next(100)), "-o", index)
                .ok();
        nsg("delete", index, text("ids.txt", "1\n")).ok();
        nsg("export", index, "-o", folder.resolve("graph.nsg")).badData("nsg compact");
        nsg("export", index, "-o", folder).badUsage("not a regular file");
        assertThat(folder.resolve("graph.nsg")).doesNotExist();
    }

    private Graph export(Path from, String name) throws IOException {
        nsg("export", from, "-o", folder.resolve(name)).ok();
        return GraphFiles.readNsg(folder.resolve(name));
    }

    private double recallAtBeam100(Path built, SyntheticVectors vectors) throws IOException {
        return nsg("eval", built, fvecs("q.fvecs", vectors.next(50)), "--beam", 100, "--samples", 0, "--json")
                .json()
                .at("/results/1/recall")
                .asDouble();
    }

    private static int reached(Graph graph) {
        BitSet seen = new BitSet();
        int[] frontier = {graph.navigatingNode()};
        while (frontier.length > 0) {
            IntStream.of(frontier).forEach(seen::set);
            frontier = IntStream.of(frontier)
                    .flatMap(node -> IntStream.of(graph.neighbours(node)))
                    .filter(node -> !seen.get(node))
                    .distinct()
                    .toArray();
        }
        return seen.cardinality();
    }
}
