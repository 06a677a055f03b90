package io.github.nsg4j.io;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeptColumnsTest {
    private static final Instant MOMENT = Instant.parse("2024-05-31T12:30:00.250Z");

    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    /** Adds the file to the test's index, and returns every row's attributes under its key or id. */
    private Map<String, Map<String, Object>> add(Path file, String... keep) throws IOException {
        VectorInput input =
                VectorInput.of(List.of(file), ReadOptions.of(Role.BASE).withKeep(List.of(keep)));
        Path index = folder.resolve("index");
        try (NsgWriter writer = NsgIndex.exists(index)
                ? NsgWriter.open(index)
                : NsgWriter.create(index, input.dimension(), BuildOptions.of(Metric.L2))) {
            input.addTo(writer);
            writer.commit();
        }
        try (NsgIndex opened = NsgIndex.open(index)) {
            return opened.ids()
                    .boxed()
                    .collect(Collectors.toMap(id -> opened.key(id).orElse(id.toString()), opened::attributes));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"types.parquet", "types-int96.parquet", "types.arrow"})
    void aTypedTableKeepsItsTypes(String name) throws IOException {
        Map<String, Map<String, Object>> rows = add(Loaded.FIXTURES.resolve("other/" + name), "all");
        assertThat(rows.get("7"))
                .containsOnly(
                        entry("text", "é"),
                        entry("whole", -5L),
                        entry("single", 0.1),
                        entry("flag", true),
                        entry("time", MOMENT),
                        entry("day", Instant.parse("2024-05-31T00:00:00Z")),
                        entry("price", 12.5),
                        entry("tags", List.of("a", "b")),
                        entry("sizes", List.of()),
                        entry("meta.year", 1999L));
        assertThat(rows.get("9")).containsOnly(entry("sizes", List.of(3L, 4L)));
    }

    @Test
    void aTextColumnGetsTheTypeThatHoldsAllItsCells() throws IOException {
        String early = IntStream.range(1, 300)
                .mapToObj(row -> row + ",[0.5],5,5,5,True,2024-05-31 14:30:00.25+02,2024-05-31,\"['a', 'b']\",NA\n")
                .collect(Collectors.joining());
        Map<String, Map<String, Object>> rows = add(
                file(
                        "a.csv",
                        "id,vector,whole,decimal,code,flag,time,day,tags,country\n" + early
                                + "300,[1.5],NaN,2.5,007,\\N,,,[],FR\n"),
                "all");
        assertThat(rows.get("1"))
                .containsOnly(
                        entry("whole", 5L),
                        entry("decimal", 5.0),
                        entry("code", "5"),
                        entry("flag", true),
                        entry("time", MOMENT),
                        entry("day", "2024-05-31"),
                        entry("tags", List.of("a", "b")),
                        entry("country", "NA"));
        assertThat(rows.get("300"))
                .containsOnly(
                        entry("decimal", 2.5), entry("code", "007"), entry("tags", List.of()), entry("country", "FR"));
    }

    @Test
    void jsonFieldsMayBeNestedOrComeLate() throws IOException {
        Path file = file(
                "a.jsonl",
                "{\"v\":[1],\"zip\":\"10115\",\"ok\":false,\"meta\":{\"tags\":[\"a,\\\"b\"]}}\n".repeat(200)
                        + "{\"v\":[2],\"zip\":null,\"late\":1.5}");
        Map<String, Map<String, Object>> rows = add(file, "all");
        assertThat(rows.get("0"))
                .containsOnly(entry("zip", "10115"), entry("ok", false), entry("meta.tags", List.of("a,\"b")));
        assertThat(rows.get("200")).containsOnly(entry("late", 1.5));
        assertThat(add(file, "meta", "late", "zip").get("201")).containsOnlyKeys("meta.tags", "zip");
    }

    @Test
    void theTypesThatTheIndexHasHold() throws IOException {
        add(file("a.csv", "id,vector,code,count\n1,[0.5],x,3\n"), "code", "count");
        assertThat(add(file("b.csv", "id;vector;code;count\n2;[0.5];1.50;4,0\n"), "all")
                        .get("2"))
                .containsOnly(entry("code", "1.50"), entry("count", 4L));
        assertThatThrownBy(() -> add(file("c.csv", "id,vector,count\n3,[0.5],4\n4,[0.5],many\n"), "count"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("c.csv, line 3", "count", "whole number", "text");
    }

    @Test
    void aKeptColumnIsNeitherTheIdsNorADimension() throws IOException {
        assertThat(add(file("a.csv", "doc_id,x,price,y\n4,0.5,9.5,1.5\n4,2.5,8.5,3.5\n"), "doc_id", "price"))
                .containsOnly(
                        entry("0", Map.of("doc_id", 4L, "price", 9.5)), entry("1", Map.of("doc_id", 4L, "price", 8.5)));
    }

    @Test
    void theNamesOfPartitionFoldersAreColumns() throws IOException {
        file("table/year=2024/kind=a%2Fb+c/part-0.csv", "id,vector\n1,[0.5]\n");
        file("table/year=__HIVE_DEFAULT_PARTITION__/kind=5%/part-0.csv", "id,vector\n2,[0.5]\n");
        assertThat(add(folder.resolve("table"), "year", "kind"))
                .containsOnly(entry("1", Map.of("year", 2024L, "kind", "a/b+c")), entry("2", Map.of("kind", "5%")));
    }

    @Test
    void whatCannotBeKeptIsNamed() throws IOException {
        Map<Path, String> causes = Map.of(
                Loaded.FIXTURES.resolve("bad/blob.parquet"), "column picture holds neither",
                Loaded.FIXTURES.resolve("bad/blob.arrow"), "column picture holds neither",
                Loaded.FIXTURES.resolve("same/real.fvecs"), "no columns to keep",
                file("a.csv", "id,v\n1,[0.5]\n"), "no column 'picture'; the file has id, v",
                file("a.jsonl", "{\"v\":[1]}"), "no row has a field \"picture\"",
                file("b.jsonl", "{\"v\":[1],\"picture\":[{\"a\":1}]}"), "line 1: column picture holds neither");
        causes.forEach((file, cause) -> assertThatThrownBy(() -> add(file, "picture"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause));
    }
}
