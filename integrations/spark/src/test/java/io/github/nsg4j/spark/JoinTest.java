package io.github.nsg4j.spark;

import static io.github.nsg4j.spark.Fixtures.found;
import static io.github.nsg4j.spark.Fixtures.recall;
import static io.github.nsg4j.spark.Fixtures.truth;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.util.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class JoinTest extends SharedSession {
    private static final ShardOptions L2 = ShardOptions.of(Metric.L2);

    /** On two cores, one shard has two lanes, and five make two groups. */
    @ParameterizedTest
    @CsvSource({"L2, 5", "COSINE, 2", "DOT, 1"})
    void findsTheGlobalTopK(Metric metric, int partitions) throws IOException {
        NsgShards.build(rows(partitions), folder.toString(), ShardOptions.of(metric))
                .close();
        try (NsgShards shards = NsgShards.open(spark, folder.toString())) {
            assertThat(shards.metric()).isEqualTo(metric);
            Dataset<Row> joined = shards.knnJoin(queries(), 7);
            assertThat(found(joined)).isEqualTo(truth(ROWS, QUERIES, 7, metric));
            assertThat(joined.collectAsList()).allSatisfy(row -> {
                double distance = Fixtures.distance(QUERIES[(int) row.getLong(0)], ROWS[(int) row.getLong(2)], metric);
                assertThat(row.getInt(1)).isBetween(1, 7);
                assertThat((double) row.getFloat(3)).isCloseTo(distance, within(1e-3));
            });
        }
    }

    @Test
    void bitsAreShardedByPartitionOnly() throws IOException {
        ShardOptions hamming = ShardOptions.of(Metric.HAMMING);
        Dataset<Row> bits = spark.range(0, 8, 1, 2).selectExpr("id", "array(id div 4, id div 2 % 2, id % 2) as vector");
        try (NsgShards shards = NsgShards.build(bits, folder.toString(), hamming)) {
            assertThat(found(shards.knnJoin(bits.where("id = 6"), 4))).isEqualTo(Map.of(6L, List.of(6L, 2L, 4L, 7L)));
        }
        assertThatThrownBy(() -> hamming.withClusters(2)).hasMessageContaining("Hamming");
    }

    @Test
    void tiesFiltersAndShortResultsFollowTheEngine() throws IOException {
        Dataset<Row> same = spark.range(0, 6, 1, 3).selectExpr("5 - id as id", "array(1f, 2f) as vector");
        Dataset<Row> query = spark.sql("select -9 as q, array(1, 3) as v");
        JoinOptions ten = JoinOptions.top(10).withColumns("q", "v");
        try (NsgShards shards = NsgShards.build(same, folder.toString(), L2)) {
            assertThat(found(shards.knnJoin(query, ten))).isEqualTo(Map.of(-9L, List.of(0L, 1L, 2L, 3L, 4L, 5L)));
            assertThat(found(shards.knnJoin(query, ten.withSearch(search -> search.withFilter(id -> id % 3 == 1)))))
                    .isEqualTo(Map.of(-9L, List.of(1L, 4L)));
            assertThat(found(shards.knnJoin(query, ten.withSearch(search -> search.withMaxDistance(0.5f)))))
                    .isEmpty();
            assertThat(found(shards.knnJoin(query.limit(0), ten))).isEmpty();
        }
    }

    /** Clusters send the kept values through a shuffle, and partitions do not. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void keptColumnsAreStoredAndFilterTheJoin(boolean clustered) throws IOException {
        Dataset<Row> rows = rows(3).selectExpr(
                        "*",
                        "int(id % 5) as topic",
                        "if(id = 7, 'sept é', null) as word",
                        "array(0.1f, null, float('NaN')) as weights",
                        "12.50 as price",
                        "id > 3 as flag",
                        "named_struct('day', date'2024-05-31') as meta",
                        "timestamp'2024-05-31 12:30:00.25Z' as seen",
                        "map(1, 2) as pairs");
        ShardOptions options = (clustered ? L2.withClusters(3) : L2)
                .withKeep("topic", "word", "weights", "price", "flag", "meta.day", "seen");
        assertThatThrownBy(() -> NsgShards.build(rows, folder.toString(), options.withKeep("pairs")))
                .hasMessageContainingAll("'pairs'", "map<int,int>");
        try (NsgShards shards = NsgShards.build(rows, folder.toString(), options);
                NsgIndex local = NsgIndex.open(ShardFolders.in(folder))) {
            assertThat(local.attributes(7))
                    .isEqualTo(Map.of(
                            "topic",
                            2L,
                            "word",
                            "sept é",
                            "weights",
                            List.of(0.1),
                            "price",
                            12.5,
                            "flag",
                            true,
                            "meta.day",
                            Instant.parse("2024-05-31T00:00:00Z"),
                            "seen",
                            Instant.parse("2024-05-31T12:30:00.25Z")));
            JoinOptions five = JoinOptions.top(5);
            assertThat(found(shards.knnJoin(
                            queries(), five.withFilter("topic = 2").withFilter("word IS NULL"))))
                    .hasSize(QUERIES.length)
                    .isEqualTo(found(shards.knnJoin(
                            queries(), five.withSearch(search -> search.withFilter(id -> id % 5 == 2 && id != 7)))));
            assertThatThrownBy(() -> found(shards.knnJoin(queries(), five.withFilter("topik = 2"))))
                    .hasStackTraceContaining("topik");
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "HAMMING")
    void probesOnlyTheNearestClusters(Metric metric) throws IOException {
        Map<Long, List<Long>> truth = truth(ROWS, QUERIES, 10, metric);
        try (NsgShards shards = NsgShards.build(
                        rows(2),
                        RemoteFileSystem.uri(folder),
                        ShardOptions.of(metric).withClusters(6));
                NsgIndex local = NsgIndex.open(ShardFolders.in(folder));
                NsgIndex centroids = NsgIndex.open(folder.resolve(ShardManifest.CENTROIDS))) {
            assertThat(shards.shards()).isEqualTo(6);
            assertThat(found(shards.knnJoin(queries(), 10))).isEqualTo(truth);
            // Two shards taken at random would hold a third of the neighbours.
            assertThat(recall(
                            found(shards.knnJoin(queries(), JoinOptions.top(10).withProbes(2))), truth))
                    .isGreaterThan(0.9);

            float[][] centres =
                    IntStream.range(0, 6).mapToObj(centroids::vector).toArray(float[][]::new);
            Map<Long, List<Long>> reached =
                    found(shards.knnJoin(queries(), JoinOptions.top(ROWS.length).withProbes(2)));
            truth(centres, QUERIES, 2, metric)
                    .forEach((query, nearest) -> assertThat(reached.get(query))
                            .containsExactlyInAnyOrderElementsOf(nearest.stream()
                                    .flatMap(shard -> idsOf(local, shard.intValue()).stream())
                                    .toList()));
        }
    }

    @Test
    void takesMoreClustersAndProbesThanRows() throws IOException {
        try (NsgShards shards = NsgShards.build(rows(2).where("id < 3"), folder.toString(), L2.withClusters(5))) {
            assertThat(found(shards.knnJoin(queries(), JoinOptions.top(5).withProbes(9)))
                            .values())
                    .hasSize(QUERIES.length)
                    .allSatisfy(ids -> assertThat(ids).containsExactlyInAnyOrder(0L, 1L, 2L));
        }
    }

    @Test
    void fetchesOnceAndDeletesItsCopiesOnClose() throws IOException {
        Path scratch = Path.of(Utils.getLocalDir(spark.sparkContext().conf()));
        NsgShards shards = NsgShards.build(rows(1), RemoteFileSystem.uri(folder), L2);
        try (shards) {
            assertThat(found(shards.knnJoin(queries(), 3))).isEqualTo(found(shards.knnJoin(queries(), 3)));
            assertThat(RemoteFileSystem.reads(folder)).isNotEmpty().doesNotHaveDuplicates();
            assertThat(Fixtures.names(scratch)).anyMatch(name -> name.startsWith("nsg4j-"));
        }
        assertThat(Fixtures.names(scratch)).noneMatch(name -> name.startsWith("nsg4j-"));
        assertThatThrownBy(() -> shards.knnJoin(queries(), 3)).hasMessageContaining("closed");
    }

    @Test
    void namesABadQuery() throws IOException {
        try (NsgShards shards = NsgShards.build(rows(2), folder.toString(), L2)) {
            assertThatThrownBy(() -> found(shards.knnJoin(spark.sql("select 77 id, array(1f) vector"), 3)))
                    .hasMessageContainingAll("the query with id 77", "1 dimensions", "16");
            assertThatThrownBy(() ->
                            found(shards.knnJoin(spark.sql("select 77 id, cast(null as array<float>) vector"), 3)))
                    .hasMessageContaining("the query with id 77 has a null vector");
            assertThatThrownBy(() ->
                            found(shards.knnJoin(queries().union(queries().where("id = 5")), 3)))
                    .hasMessageContaining("more than one query has id 5");
            assertThatThrownBy(
                            () -> shards.knnJoin(queries(), JoinOptions.top(3).withProbes(1)))
                    .hasMessageContaining("built by partition");
        }
    }

    @Test
    void refusesADamagedShard() throws IOException {
        try (NsgShards shards = NsgShards.build(rows(2), RemoteFileSystem.uri(folder), L2);
                Stream<Path> files = Files.list(folder.resolve("shard-00001"))) {
            Path segment = files.max(
                            Comparator.comparingLong(file -> file.toFile().length()))
                    .orElseThrow();
            byte[] bytes = Files.readAllBytes(segment);
            bytes[bytes.length / 2] ^= 1;
            Files.write(segment, bytes);
            assertThatThrownBy(() -> shards.knnJoin(queries(), 3)).hasMessageContaining("shard-00001 is unusable");
        }
    }

    @Test
    void refusesShardsRebuiltUnderIt() throws IOException {
        try (NsgShards stale = NsgShards.build(rows(2), folder.toString(), L2)) {
            FileUtil.fullyDelete(folder.toFile());
            NsgShards.build(rows(3), folder.toString(), L2).close();
            assertThatThrownBy(() -> stale.knnJoin(queries(), 3)).hasMessageContaining("was rebuilt");
        }
    }

    @Test
    void theJobDoesBothStepsOnParquet() throws IOException {
        String rows = temporary.resolve("rows").toString();
        String queries = temporary.resolve("queries").toString();
        String bad = temporary.resolve("bad").toString();
        String output = temporary.resolve("output").toString();
        rows(1).write().parquet(rows);
        queries().write().parquet(queries);
        spark.sql("select 77 id, array(1f) vector").write().parquet(bad);

        assertThat(job(
                        0,
                        "--rows",
                        rows,
                        "--metric",
                        "cosine",
                        "--partitions",
                        "3",
                        "--queries",
                        queries,
                        "--output",
                        output,
                        "-k",
                        "4"))
                .contains("600 rows in 3 shards");
        assertThat(found(spark.read().parquet(output))).isEqualTo(truth(ROWS, QUERIES, 4, Metric.COSINE));
        assertThat(job(1, "--queries", queries, "--output", output)).contains("must be a new folder");
        assertThat(job(1, "--queries", bad, "--output", output + 2))
                .startsWith("600")
                .contains("nsg4j: the query with id 77")
                .hasLineCount(2);
        assertThat(job(1, "--queries", bad, "--output", output + 3, "--id-column", "key"))
                .contains("`key`")
                .hasLineCount(1);
    }

    private String job(int status, String... options) {
        StringWriter messages = new StringWriter();
        String[] arguments =
                Stream.concat(Stream.of(folder.toString()), Stream.of(options)).toArray(String[]::new);
        int actual =
                NsgJob.commandLine().setErr(new PrintWriter(messages, true)).execute(arguments);
        assertThat(actual).as(messages.toString()).isEqualTo(status);
        return messages.toString();
    }

    private static List<Long> idsOf(NsgIndex index, int shard) {
        try (NsgIndex one = index.snapshot(shard)) {
            return one.ids().boxed().toList();
        }
    }
}
