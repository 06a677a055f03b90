package io.github.nsg4j.bench.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nsg4j.Metric;
import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataTest {
    /** From the query, row 0 is nearest, and rows 1 and 2 tie. */
    private static final float[][] ROWS = {{1, 0}, {0, 2}, {2, 0}, {5, 5}, {9, 9}};

    @TempDir
    Path folder;

    @Test
    void tiesCountAndRepeatsDoNot() throws IOException {
        for (int[] neighbours : new int[][] {{0, 1}, {3, 4}, {0}, {0, -1}, {0, 0}, {}}) {
            Workload workload = new Workload(hdf5(neighbours), 2, new Filter(1, Filter.Kind.RANDOM), 1, cache());
            assertThat(workload.recall(new int[][] {{0, 1}})).isEqualTo(1);
            assertThat(workload.recall(new int[][] {{0, 2}})).isEqualTo(1);
            assertThat(workload.recall(new int[][] {{0, 3}})).isEqualTo(0.5);
            assertThat(workload.recall(new int[][] {{0, 0}})).isEqualTo(0.5);
            assertThat(workload.recall(new int[][] {{}})).isZero();
        }
    }

    @Test
    void withFewerPassingRowsThanKAllOfThemAreTheTruth() throws IOException {
        Workload workload = new Workload(hdf5(0, 1, 2), 3, new Filter(0.4, Filter.Kind.RANDOM), 1, cache());
        BitSet passing = workload.passing().orElseThrow();
        assertThat(passing.cardinality()).isEqualTo(2);
        assertThat(workload.recall(new int[][] {passing.stream().toArray()})).isEqualTo(1);
        assertThat(workload.recall(new int[][] {{passing.nextClearBit(0)}})).isZero();
    }

    @Test
    void aFileWithoutQueriesLendsSomeRows() throws IOException {
        DataSet data = source(line(100)).load();
        assertThat(data.queries().length).isEqualTo(10);
        assertThat(data.rows().length).isEqualTo(90);
        assertThat(List.of(data.rows())).doesNotContain(data.queries());
    }

    @Test
    void aClusterFilterPassesRowsThatLieTogether() throws IOException {
        DataSet data = source(line(2_000)).load();
        BitSet together = new Filter(0.005, Filter.Kind.CLUSTER).rows(data, cache());
        BitSet spread = new Filter(0.005, Filter.Kind.RANDOM).rows(data, cache());
        assertThat(together.cardinality()).isEqualTo(spread.cardinality()).isEqualTo(9);
        assertThat(together.length() - together.nextSetBit(0)).isEqualTo(9);
        assertThat(spread.length() - spread.nextSetBit(0)).isGreaterThan(900);
    }

    @Test
    void theCacheBuildsOnceAndReplacesAnEntryWhenItsFileChanges() throws IOException {
        Path file = line(20);
        List<Path> built = new ArrayList<>();
        cache().folder(source(file).load().rowsKey(), built::add);
        cache().folder(source(file).load().rowsKey(), built::add);
        assertThat(built).hasSize(1);

        Files.writeString(built.getFirst().resolve("index"), "stale");
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        assertThat(cache().folder(source(file).load().rowsKey(), built::add))
                .isEqualTo(built.getFirst())
                .isEmptyDirectory();
        assertThat(built).hasSize(2);
    }

    @Test
    void aFailedBuildIsNotCached() throws IOException {
        Cache.Key key = new Cache.Key("entry", "1");
        assertThatThrownBy(() -> cache().numbers(key, () -> {
                    throw new IOException("disk full");
                }))
                .hasMessage("disk full");
        assertThat(cache().numbers(key, () -> new double[] {7})).containsExactly(7);
    }

    @Test
    void badInputNamesFileAndCause() throws IOException {
        Path zero = Files.writeString(folder.resolve("zero.csv"), "1.5,2.5\n0.0,0.0\n");
        Path wide = Files.writeString(folder.resolve("wide.csv"), "1.5,2.5,3.5\n");
        assertThatThrownBy(new DataSource(zero.toString(), Optional.empty(), Optional.of(Metric.COSINE))::load)
                .hasMessageContainingAll("zero.csv, line 2", "zero vector");
        assertThatThrownBy(new DataSource(zero.toString(), Optional.of(wide), Optional.empty())::load)
                .hasMessageContainingAll("wide.csv", "3 dimensions");
    }

    private Cache cache() {
        return new Cache(folder.resolve("cache"));
    }

    private static DataSource source(Path file) {
        return new DataSource(file.toString(), Optional.empty(), Optional.empty());
    }

    private Path line(int rows) throws IOException {
        return Files.writeString(
                folder.resolve("line.csv"),
                IntStream.range(0, rows).mapToObj(row -> row + ".5,1.5\n").collect(Collectors.joining()));
    }

    private DataSet hdf5(int... neighbours) throws IOException {
        Path file = Files.createTempDirectory(folder, "set").resolve("set.hdf5");
        try (WritableHdfFile hdf = HdfFile.write(file)) {
            hdf.putDataset("train", ROWS);
            hdf.putDataset("test", new float[][] {{0, 0}});
            if (neighbours.length > 0) {
                hdf.putDataset("neighbors", new int[][] {neighbours});
            }
        }
        return source(file).load();
    }
}
