package io.github.nsg4j.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Metric;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The parts that need no running Spark. */
class WithoutSparkTest {
    @ParameterizedTest
    @CsvSource({
        // shards, GiB, clustered, cores, groups, lanes
        "4, 1, false, 2, 2, 1",
        "4, 1, false, 17, 4, 4",
        "4, 1, true, 2, 4, 1",
        "7, 9, false, 1, 3, 1",
        "500, 4000, false, 2, 500, 1"
    })
    void eachQueryMeetsEachShardOnce(int shards, long gib, boolean clustered, int cores, int groups, int lanes) {
        ShardManifest manifest = new ShardManifest("build", Metric.L2, 8, 1000, gib << 30, shards, clustered);
        SearchTasks tasks = SearchTasks.plan(manifest, cores);
        assertThat(tasks).isEqualTo(new SearchTasks(shards, groups, lanes));
        for (long query : List.of(Long.MIN_VALUE, -1L, 0L, 5L, Long.MAX_VALUE)) {
            assertThat(IntStream.range(0, groups)
                            .mapToObj(group -> tasks.shardsOf(tasks.task(group, query)))
                            .flatMap(List::stream)
                            .sorted())
                    .isEqualTo(manifest.shardNames());
        }
        assertThat(LongStream.range(0, 100)
                        .mapToInt(i -> tasks.task(0, i * lanes))
                        .distinct())
                .hasSize(lanes);
    }

    @Test
    void listsOnlyAFinishedBuild(@TempDir Path folder) throws IOException {
        assertThatThrownBy(() -> ShardFolders.in(folder)).isInstanceOf(NoSuchFileException.class);
        Path file = folder.resolve(ShardManifest.FILE);
        try (OutputStream out = Files.newOutputStream(file)) {
            new ShardManifest("build", Metric.DOT, 8, 10, 100, 2, false).write(out);
        }
        assertThat(ShardFolders.in(folder))
                .containsExactly(folder.resolve("shard-00000"), folder.resolve("shard-00001"));

        String whole = Files.readString(file);
        Files.writeString(file, whole.replace("format=1", "format=2"));
        assertThatThrownBy(() -> ShardFolders.in(folder)).hasMessageContainingAll(file.toString(), "format 2");
        Files.writeString(file, whole.replace("shards=2", ""));
        assertThatThrownBy(() -> ShardFolders.in(folder)).hasMessageContainingAll(file.toString(), "no 'shards'");
    }

    @Test
    void refusesBadOptionsAtOnce() {
        assertThatThrownBy(() -> JoinOptions.top(10).withSearch(search -> search.withBeam(5)))
                .hasMessageContaining("beam");
        assertThatThrownBy(() -> ShardOptions.of(Metric.L2).withBuild(_ -> BuildOptions.of(Metric.DOT)))
                .hasMessageContaining("metric");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            s                                          | Give --rows
            s --queries q                              | --output
            s --queries q --output o -k 0              | k must be at least 1
            s --queries q --output o --recall 2        | recall must be
            s --queries q --output o --probes 0        | probes must be at least 1
            s --queries q --output o --where a=        | position 3
            s --rows r --clusters 0                    | clusters must be at least 1
            s --rows r --clusters 2 --partitions 2     | cannot go with
            s --rows r --queries q --output o --probes 2 | --clusters
            """)
    void theJobRefusesBadUsageBeforeStartingSpark(String arguments, String message) {
        StringWriter messages = new StringWriter();
        assertThat(NsgJob.commandLine().setErr(new PrintWriter(messages, true)).execute(arguments.split(" ", -1)))
                .isEqualTo(2);
        assertThat(messages.toString().lines().findFirst().orElseThrow()).contains(message);
    }
}
