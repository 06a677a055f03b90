package io.github.nsg4j.spark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.apache.hadoop.fs.FileUtil;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A real Spark on loopback: a master, two workers, and an executor JVM for each. */
@Tag("slow")
class ClusterTest {
    private static final float[][] ROWS = Fixtures.vectors(10_000, 1);
    private static final float[][] QUERIES = Fixtures.vectors(100, 2);

    @Test
    @Timeout(900)
    void survivesAnExecutorKilledMidBuild(@TempDir Path temporary) throws Exception {
        Path folder = temporary.resolve("shards");
        String victim = temporary.resolve("victim").toString();
        try (SparkSession spark = start()) {
            ShardOptions options = ShardOptions.of(Metric.L2).withBuild(build -> stallOnce(build, victim));
            FutureTask<NsgShards> building = new FutureTask<>(
                    () -> NsgShards.build(Fixtures.dataset(spark, ROWS, 4), RemoteFileSystem.uri(folder), options));
            Thread.ofPlatform().daemon().start(building);
            while (!building.isDone() && !Files.isSymbolicLink(Path.of(victim))) {
                Thread.sleep(50);
            }
            if (building.isDone()) {
                building.get().close();
            }
            long pid = Long.parseLong(Files.readSymbolicLink(Path.of(victim)).toString());
            ProcessHandle executor = ProcessHandle.current()
                    .descendants()
                    .filter(child -> child.pid() == pid)
                    .findAny()
                    .orElseThrow();
            assertThat(spark.sparkContext().getExecutorIds().size()).isEqualTo(2);
            assertThat(executor.destroyForcibly()).isTrue();

            try (NsgShards shards = building.get()) {
                assertThat(executor.isAlive()).isFalse();
                assertThat(Fixtures.names(folder))
                        .containsExactly(
                                "_shards.properties", "shard-00000", "shard-00001", "shard-00002", "shard-00003");
                while (spark.sparkContext().getExecutorIds().size() < 2) {
                    Thread.sleep(50);
                }
                checkJoins(shards, Fixtures.dataset(spark, QUERIES, 2), folder);
            }
        }
        try (NsgIndex index = NsgIndex.open(ShardFolders.in(folder))) {
            index.verify();
            assertThat(index.ids().toArray())
                    .isEqualTo(LongStream.range(0, ROWS.length).toArray());
            assertThat(index.info().segments()).hasSize(4).allMatch(segment -> segment.averageDegree() > 1);
        }
    }

    private static void checkJoins(NsgShards shards, Dataset<Row> queries, Path folder) throws IOException {
        Map<Long, List<Long>> truth = Fixtures.truth(ROWS, QUERIES, 10, Metric.L2);
        assertThat(Fixtures.recall(Fixtures.found(shards.knnJoin(queries, 10)), truth))
                .isGreaterThanOrEqualTo(0.95);
        assertThat(Fixtures.found(
                        shards.knnJoin(queries, JoinOptions.top(10).withSearch(search -> search.withExact()))))
                .isEqualTo(truth);

        List<String[]> reads = RemoteFileSystem.reads(folder).stream()
                .map(line -> line.split(" ", 2))
                .toList();
        assertThat(reads)
                .as("files fetched by anyone")
                .extracting(read -> read[1])
                .doesNotHaveDuplicates();
        assertThat(reads.stream().map(read -> Long.parseLong(read[0])).distinct())
                .as("processes that fetched")
                .hasSize(2)
                .doesNotContain(ProcessHandle.current().pid());
    }

    /** The first executor to get into building a graph names itself in a link, and stays there. */
    private static BuildOptions stallOnce(BuildOptions build, String victim) {
        return build.withProgress((step, done, total) -> {
            try {
                Files.createSymbolicLink(
                        Path.of(victim),
                        Path.of(Long.toString(ProcessHandle.current().pid())));
            } catch (FileAlreadyExistsException _) {
                return;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            while (true) {
                LockSupport.park();
            }
        });
    }

    /** Makes SPARK_HOME a folder of the jars on the test's class path. */
    private static SparkSession start() throws IOException {
        Path home = Path.of(System.getenv("SPARK_HOME"));
        assertThat(home).as("SPARK_HOME, which Maven sets").endsWithRaw(Path.of("target", "spark-home"));
        FileUtil.fullyDelete(home.toFile());
        Path jars = Files.createDirectories(home.resolve("jars"));
        List<Path> classPath = Splitter.on(File.pathSeparator)
                .omitEmptyStrings()
                .splitToStream(System.getProperty("java.class.path"))
                .map(Path::of)
                .toList();
        for (Path entry : classPath) {
            if (Files.isRegularFile(entry)) {
                Files.createSymbolicLink(jars.resolve(entry.getFileName()), entry);
            }
        }
        return Fixtures.loopback("local-cluster[2,1,1024]")
                .config(
                        "spark.executor.extraClassPath",
                        classPath.stream()
                                .filter(Files::isDirectory)
                                .map(Path::toString)
                                .collect(joining(File.pathSeparator)))
                .config("spark.executorEnv.JAVA_HOME", System.getProperty("java.home"))
                .config("spark.executor.extraJavaOptions", "-XX:+UseSerialGC")
                .config("spark.cores.max", 2)
                .config("spark.scheduler.minRegisteredResourcesRatio", 1.0)
                .config("spark.scheduler.maxRegisteredResourcesWaitingTime", "300s")
                .config("spark.locality.wait", "300s")
                .config("spark.worker.timeout", 600)
                .config("spark.network.timeout", "600s")
                .getOrCreate();
    }
}
