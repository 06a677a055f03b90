package io.github.nsg4j.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BuildTest extends SharedSession {
    private static final ShardOptions L2 = ShardOptions.of(Metric.L2);
    private static final StructType ML_COLUMNS =
            new StructType().add("key", "int").add("features", SQLDataTypes.VectorType());

    @Test
    void skipsEmptyPartitionsAndOpensLocally() throws IOException {
        try (NsgShards shards =
                NsgShards.build(rows(4).where("id between 150 and 299 or id >= 450"), folder.toString(), L2)) {
            assertThat(shards.shards()).isEqualTo(2);
            assertThat(shards.size()).isEqualTo(300);
            assertThat(shards.dimension()).isEqualTo(16);
        }
        assertThat(Fixtures.names(folder)).containsExactly("_shards.properties", "shard-00000", "shard-00001");
        try (NsgIndex index = NsgIndex.open(ShardFolders.in(folder))) {
            assertThat(index.size()).isEqualTo(300);
            assertThat(index.vector(599)).isEqualTo(ROWS[599]);
            assertThat(index.search(ROWS[151], 1).id(0)).isEqualTo(151);
        }
    }

    @Test
    void readsDenseAndSparseMlVectors() throws IOException {
        List<Row> rows = List.of(
                RowFactory.create(-1, Vectors.dense(1, 2, 3)),
                RowFactory.create(2, Vectors.sparse(3, new int[] {1}, new double[] {5})));
        NsgShards.build(spark.createDataFrame(rows, ML_COLUMNS), folder.toString(), L2.withColumns("key", "features"))
                .close();
        try (NsgIndex index = NsgIndex.open(ShardFolders.in(folder))) {
            assertThat(index.vector(-1)).containsExactly(1, 2, 3);
            assertThat(index.vector(2)).containsExactly(0, 5, 0);
        }
    }

    @Test
    void namesANullMlVector() {
        List<Row> rows = List.of(RowFactory.create(1, Vectors.dense(1, 2)), RowFactory.create(77, null));
        assertThatThrownBy(() -> NsgShards.build(
                        spark.createDataFrame(rows, ML_COLUMNS), folder.toString(), L2.withColumns("key", "features")))
                .hasMessageContaining("the row with id 77 has a null vector");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            0 | 77, null                    | the row with id 77 has a null vector
            0 | 77, array(1, 2, 3)          | the row with id 77 has 3 dimensions, but the row with id 1 has 2
            0 | 77, array()                 | the row with id 77 has an empty vector
            0 | 77, array(1, null)          | the row with id 77 has a null at position 1
            0 | 77, array(1, 1e300)         | the row with id 77 is refused
            0 | null, array(1, 2)           | a row has a null id
            0 | 1, array(3, 4)              | more than one row has id 1
            0 | 7.5, array(3, 4)            | must hold whole numbers
            2 | 77, array(1, double('NaN')) | the row with id 77 is refused
            2 | 77, array(0, 0)             | the row with id 77 is refused
            """)
    void refusesABadRowAndLeavesNothing(int clusters, String row, String message) throws IOException {
        Dataset<Row> rows = spark.sql("select * from values (1, array(1d, 2d)), (" + row + ") as t(id, vector)");
        ShardOptions options =
                clusters == 0 ? L2 : ShardOptions.of(Metric.COSINE).withClusters(clusters);
        assertThatThrownBy(() -> NsgShards.build(rows, folder.toString(), options))
                .hasMessageContaining(message);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFailedJobIsReportedOnlyOnceItsOtherTasksHaveEnded() {
        File started = temporary.resolve("started").toFile();
        File late = temporary.resolve("late").toFile();
        JavaRDD<Boolean> tasks = JavaSparkContext.fromSparkContext(spark.sparkContext())
                .parallelize(List.of(true, false), 2)
                .map(fails -> {
                    if (fails) {
                        while (!started.exists()) {
                            Thread.sleep(10);
                        }
                        throw new IllegalStateException("on purpose");
                    }
                    Files.createFile(started.toPath());
                    Thread.sleep(1_500);
                    return late.createNewFile();
                });
        assertThatThrownBy(() -> SettledJob.collect(tasks)).hasMessageContaining("on purpose");
        assertThat(late).exists();
    }

    @Test
    void refusesNoRowsAndColumnsOfOtherTypes() {
        assertThatThrownBy(() -> NsgShards.build(rows(2).limit(0), folder.toString(), L2))
                .hasMessageContaining("no rows");
        assertThatThrownBy(() -> NsgShards.build(rows(2), folder.toString(), L2.withColumns("id", "id")))
                .hasMessageContaining("must hold arrays of numbers");
    }

    @Test
    void refusesInputThatChangesBetweenReadings() {
        File seen = temporary.resolve("seen").toFile();
        Dataset<Row> shrinking =
                rows(1).filter((FilterFunction<Row>) row -> row.getLong(0) > 0 || seen.createNewFile());
        assertThatThrownBy(() -> NsgShards.build(shrinking, folder.toString(), L2))
                .hasMessageContaining("600 rows when counted and 599 when built");
    }

    @ParameterizedTest
    @ValueSource(strings = {"notes.txt", "_building"})
    void leavesAFolderInUseAlone(String name) throws IOException {
        Files.writeString(Files.createDirectory(folder).resolve(name), "mine");
        assertThatThrownBy(() -> NsgShards.build(rows(1), folder.toString(), L2))
                .isInstanceOf(FileAlreadyExistsException.class);
        assertThat(Fixtures.names(folder)).containsExactly(name);
        assertThat(folder.resolve(name)).hasContent("mine");
    }

    @Test
    void ofTwoBuildsThatClaimAFolderAtOnceOnlyOneGetsIt() throws IOException {
        ShardStore store = ShardStore.at(spark, RemoteFileSystem.uri(folder));
        List<Publication> rivals = new ArrayList<>();
        RemoteFileSystem.DURING_CREATE.set(() -> rivals.add(Publication.begin(store)));
        assertThatThrownBy(() -> Publication.begin(store)).hasMessageContaining("another build is writing here");
        try (Publication winner = rivals.getFirst()) {
            assertThat(Fixtures.names(folder)).containsExactly("_building-" + winner.build);
            publishOneShard(winner, store);
        }
        assertHoldsEachRowOnce();
    }

    @Test
    void aBuildThatFindsItsPlaceTakenRemovesNothingOfTheOthers() throws IOException {
        ShardStore store = ShardStore.at(spark, folder.toString());
        try (Publication loser = Publication.begin(store)) {
            // Someone took this build for dead.
            Files.delete(folder.resolve("_building-" + loser.build));
            NsgShards.build(rows(1), folder.toString(), L2).close();
            assertThatThrownBy(() -> publishOneShard(loser, store)).hasMessageContaining("could not rename");
        }
        assertHoldsEachRowOnce();
    }

    private static void publishOneShard(Publication publication, ShardStore store) throws IOException {
        ShardTask.Built shard = attempt(new ShardTask(store, publication.staging, 16, KeptColumns.NONE, L2));
        publication.commit(
                Map.of("shard-00000", shard.folder()),
                new ShardManifest(publication.build, Metric.L2, 16, shard.rows(), shard.bytes(), 1, false));
    }

    @Test
    void aRetryAfterAHalfUploadNeitherCorruptsNorDoubles() throws IOException {
        RemoteFileSystem.FAIL_ONCE.add("/1-");
        NsgShards.build(rows(2), RemoteFileSystem.uri(folder), L2).close();
        assertThat(RemoteFileSystem.FAIL_ONCE).isEmpty();
        assertThat(Fixtures.names(folder)).containsExactly("_shards.properties", "shard-00000", "shard-00001");
        assertHoldsEachRowOnce();
    }

    @Test
    void onlyTheChosenOneOfTwoFinishedAttemptsIsPublished() throws IOException {
        ShardStore store = ShardStore.at(spark, folder.toString());
        ShardTask task;
        try (Publication publication = Publication.begin(store)) {
            task = new ShardTask(store, publication.staging, 16, KeptColumns.NONE, L2);
            ShardTask.Built slower = attempt(task);
            ShardTask.Built chosen = attempt(task);
            assertThat(slower.folder()).isNotEqualTo(chosen.folder());
            publication.commit(
                    Map.of("shard-00000", chosen.folder()),
                    new ShardManifest(publication.build, Metric.L2, 16, chosen.rows(), chosen.bytes(), 1, false));
        }
        assertThat(Fixtures.names(folder)).containsExactly("_shards.properties", "shard-00000");
        ShardTask.Built late = attempt(task);
        assertThat(late.folder()).startsWith("_attempts/");
        assertHoldsEachRowOnce();
    }

    @ParameterizedTest
    @ValueSource(strings = {"shard-00001", "%/_shards.properties"})
    void aFailedRenamePublishesNothing(String target) {
        RemoteFileSystem.FAIL_ONCE.add(target);
        assertThatThrownBy(() -> NsgShards.build(rows(2), RemoteFileSystem.uri(folder), L2))
                .hasMessageContaining("could not rename");
        assertThat(folder).isEmptyDirectory();
        assertThatThrownBy(() -> NsgShards.open(spark, folder.toString()))
                .isInstanceOf(NoSuchFileException.class)
                .hasMessageContaining("no finished build");
    }

    private static ShardTask.Built attempt(ShardTask task) {
        return ShardTask.Built.of(L2.columns
                .read(rows(1), KeptColumns.NONE)
                .mapPartitions(task::run)
                .collect()
                .getFirst());
    }

    private void assertHoldsEachRowOnce() throws IOException {
        try (NsgIndex index = NsgIndex.open(ShardFolders.in(folder))) {
            index.verify();
            assertThat(index.ids().toArray())
                    .isEqualTo(IntStream.range(0, ROWS.length).asLongStream().toArray());
        }
    }
}
