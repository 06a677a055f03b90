package io.github.nsg4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rows that are spread over a folder, or whose ids are in a file of their own. */
class SeveralFilesTest {
    private static final Path MATRIX = Loaded.FIXTURES.resolve("same/real-f4.npy");

    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private static List<String> labels(Path ids) throws IOException {
        return Loaded.from(VectorInput.of(List.of(MATRIX), ReadOptions.of(Role.BASE), ids)
                        .open())
                .labels();
    }

    @Test
    void aFolderGivesItsPartsInTheOrderOfTheirNumbers() throws IOException {
        file("part-10.csv", "id,v\nc,[3.5]\n");
        file("part-2.csv", "id,v\na,[1.5]\nb,[2.5]\n");
        file("part-3.csv", "id,v\n");
        file("part-4.csv", "");
        file("_SUCCESS", "");
        file(".part-2.csv.crc", "crc");
        assertThat(Loaded.from(folder).brief()).isEqualTo("a=1.5|b=2.5|c=3.5");
    }

    @ParameterizedTest
    @CsvSource({
        "notes.txt, several kinds",
        "_delta_log, Delta table",
        "_temporary, has not finished",
        "part-1.csv, 'part-1.csv: row 0 has dimension 2'"
    })
    void aFolderThatIsNotOneTableIsRefused(String extra, String cause) throws IOException {
        file("part-0.csv", "id,v\na,[1.5]\n");
        file(extra, "id,v\nb,\"[1.5, 2]\"\n");
        Loaded.assertRefused(folder, cause);
    }

    @Test
    void idsComeFromTextOrNumPy() throws IOException {
        List<String> words =
                IntStream.range(0, 37).mapToObj(row -> "café " + row).toList();
        assertThat(labels(file("ids.txt", "\uFEFF" + String.join(" \r\n", words) + "\r\n\r\n")))
                .isEqualTo(words);
        assertThat(labels(Loaded.FIXTURES.resolve("other/words.npy"))).isEqualTo(words);
        assertThat(labels(Loaded.FIXTURES.resolve("other/ids.npy"))).startsWith("1000", "1003");
    }

    @Test
    void thereMustBeOneIdForEachRow() {
        assertThatThrownBy(() -> labels(file("ids.txt", "a\n".repeat(36))))
                .hasMessageContainingAll("ids.txt, line 36: the ids end here", "row 36");
        assertThatThrownBy(() -> labels(file("ids.txt", "a\n".repeat(38))))
                .hasMessageContainingAll("ids.txt, line 38", "more ids than the 37 rows");
        assertThatThrownBy(() -> labels(file("ids.txt", "a\n" + "b".repeat(9_000_000))))
                .hasMessageContainingAll("ids.txt, line 2", "longer than");
        assertThatThrownBy(() -> labels(MATRIX)).hasMessageContaining("astype");
    }
}
