package io.github.nsg4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AttributeCommandsTest extends CommandTestBase {
    @BeforeEach
    void buildWords() throws IOException {
        Path words = text("words.jsonl", """
                {"id": 1, "vector": [1, 0], "word": "run", "part": "verb", "topic": -5, "tags": ["go", "a\\"b"]}
                {"id": 2, "vector": [2, 0], "word": "run", "part": "noun", "topic": 20}
                {"id": 3, "vector": [3, 0], "word": "=1+1\\u001b[2J", "part": "verb", "tags": ["go"]}
                {"id": 4, "vector": [4, 0], "word": "walk", "part": "verb", "seen": "2024-05-31T12:00:00Z"}
                """);
        assertThat(nsg("build", words, "-o", index, "--keep", "all").ok().err())
                .contains("word (text)", "topic (whole_number)", "tags (text_list)", "seen (timestamp)");
    }

    private Result search(Object... options) throws IOException {
        return nsg(Stream.concat(Stream.of("search", index, origin()), Stream.of(options))
                .toArray());
    }

    @Test
    void whereCombinesWithItselfAndTheOtherOptions() throws IOException {
        assertThat(search("--json", "--where", "part = 'verb'").ids()).containsExactly("[1,3,4]");
        assertThat(search("--json", "--where", "part = 'verb'", "--where", "tags = 'go'", "--within", 2)
                        .ids())
                .containsExactly("[1]");
        assertThat(search("--json", "--where", "part = 'verb'", "--only", text("ids.txt", "2\n3\n"))
                        .ids())
                .containsExactly("[3]");
        assertThat(nsg("search", index, "--like", 4, "--where", "topic < 0 or seen >= '2024-01-01'", "--json")
                        .ids())
                .containsExactly("[1]");
    }

    @Test
    void mistakesAreNamedBeforeAnyResult() throws IOException {
        search("--where", "colour = 'red'").badUsage("colour", "word", "topic");
        search("--where", "part = ").badUsage("--where", "8");
        search("--where", "topic = 'x'").badUsage("topic", "whole number");
        search("--show", "colour").badUsage("--show", "colour", "it has word, part");
        search("--group-by", "tags").badUsage("lists");
        search("--group-size", 2).badUsage("--group-by");
        search("--show", "word", "-o", folder.resolve("found.npy")).badUsage("only ids");
    }

    @Test
    void shownTextStaysText() throws IOException {
        assertThat(search("--json", "-k", 3, "--show", "word,topic").json().get("attributes"))
                .hasToString("""
                        [{"word":"run","topic":-5},{"word":"run","topic":20},{"word":"=1+1\\u001B[2J"}]""");
        assertThat(search("--output-format", "csv", "-k", 3, "--show", "word,topic,tags")
                        .ok()
                        .out())
                .isEqualTo("""
                        query,rank,id,distance,word,topic,tags
                        0,1,1,1.0,run,-5,"[""go"", ""a\\""b""]"
                        0,2,2,2.0,run,20,
                        0,3,3,3.0,'=1+1\\u001b[2J,,"[""go""]"
                        """);
        assertThat(search("--show", "all").ok().out())
                .contains("=1+1\\u001b[2J", "2024-05-31T12:00:00Z")
                .doesNotContain("\u001b");
    }

    @Test
    void parquetResultsKeepTheirTypes() throws IOException {
        Path rows = text("typed.jsonl", """
                {"id": "a", "vector": [3, 4], "at": [0.5], "rank": true, "n": -5, "seen": "2024-05-31T12:00:00.25Z"}
                {"id": "b", "vector": [6, 8], "at": [1.5], "tags": ["=é"]}
                """);
        Path found = folder.resolve("found.parquet");
        Path again = folder.resolve("again");
        nsg("build", rows, "-o", index, "--force", "--vector-column", "vector", "--keep", "all")
                .ok();
        search("--show", "all", "-o", found).ok();
        nsg("build", found, "-o", again, "--vector-column", "at", "--keep", "all")
                .ok();
        assertThat(nsg("get", again, "a", "b", "--json").ok().out()).isEqualTo("""
                {"id":"a","attributes":{"query":0,"rank":1,"distance":5.0,"rank_":true,"n":-5,\
                "seen":"2024-05-31T12:00:00.250Z"},"vector":[0.5]}
                {"id":"b","attributes":{"query":0,"rank":2,"distance":10.0,"tags":["=\\u00E9"]},"vector":[1.5]}
                """);
        nsg("search", index, named("mixed.jsonl", "7", "cat"), "-o", found).badData("\"cat\"", "one type");
    }

    @Test
    void groupsTakeTheirBestRows() throws IOException {
        assertThat(search("--json", "-k", 2, "--group-by", "word").ids()).containsExactly("[1,3]");
        JsonNode parts =
                search("--json", "--group-by", "part", "--group-size", 2).json();
        assertThat(parts.get("ids")).hasToString("[1,3,2]");
        assertThat(parts.get("groups")).hasToString("[\"verb\",\"verb\",\"noun\"]");
    }

    @Test
    void getAndInfoShowWhatIsStored() {
        assertThat(nsg("get", index, 2, "--json").json()).hasToString("""
                {"id":2,"attributes":{"word":"run","part":"noun","topic":20},"vector":[2.0,0.0]}""");
        assertThat(nsg("get", index, 4, 3).ok().out()).containsSubsequence("walk", "[4.0, 0.0]", "=1+1\\u001b");
        nsg("get", index, 1, 9).badData("no row \"9\"");
        assertThat(nsg("info", index, "--json").json().at("/attributes/tags").asText())
                .isEqualTo("text_list");
        assertThat(nsg("info", index).ok().out()).containsPattern("seen +timestamp");
    }

    @Test
    void aBackupKeepsWhatIsDeletedLater() throws IOException {
        Path copy = folder.resolve("backups/first");
        nsg("backup", index, copy).ok();
        nsg("backup", index, copy).badData("first");
        nsg("delete", index).badUsage("--where");
        nsg("delete", index, "--where", "prt = 'verb'").badUsage("prt");
        assertThat(nsg("delete", index, "--where", "part = 'verb'", "--json")
                        .json()
                        .get("deleted")
                        .asInt())
                .isEqualTo(3);
        assertThat(allIds()).isEqualTo("[2]");
        assertThat(nsg("search", copy, origin(), "--where", "tags = 'go'", "--json")
                        .ids())
                .containsExactly("[1,3]");
    }

    @Test
    void addSaysWhatReplacedRowsLose() throws IOException {
        Path more = text("more.csv", "id,word,vector\n1,jog,\"[1, 1]\"\n2,,\"[2, 1]\"\n8,new,\"[8, 1]\"\n");
        Result added = nsg("add", index, more, "--keep", "word", "--json");
        assertThat(added.json().get("dropped_attributes"))
                .hasToString("{\"part\":2,\"tags\":1,\"topic\":2,\"word\":1}");
        assertThat(added.err()).contains("part (2 rows)", "--keep");
        assertThat(nsg("add", index, more, "--keep", "word").ok().err()).doesNotContain("dropped");
    }

    @Test
    void evalMeasuresAgainstThePassingRows() throws IOException {
        JsonNode result = nsg("eval", index, origin(), "--where", "word = 'walk'", "--beam", 10, "--json")
                .json();
        assertThat(result.at("/results/0/recall").asDouble()).isEqualTo(1);
        nsg("eval", index, origin(), "--where", "word = 'fly'").badData("no row");
    }

    @Test
    void idsMayComeFromAFileOfTheirOwn() throws IOException {
        Path rows = fvecs("line.fvecs", LINE[1], LINE[2]);
        nsg("build", rows, "-o", index, "--force", "--ids", text("ids.txt", "a\nb\n"))
                .ok();
        nsg("build", rows, "-o", index, "--force", "--ids", text("few.txt", "c\n"))
                .badData("few.txt, line 1");
        assertThat(allIds()).isEqualTo("[\"a\",\"b\"]");
    }
}
