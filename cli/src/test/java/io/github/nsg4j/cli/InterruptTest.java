package io.github.nsg4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nsg4j.evaltools.SyntheticVectors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Stops real processes with SIGTERM, which the JVM handles as it does Ctrl-C and which no parent can have ignored. */
@Timeout(120)
class InterruptTest extends CommandTestBase {
    private static final String PROGRESS_BAR = "%";

    @Test
    void aStoppedBuildLeavesNothing() throws Exception {
        stopAfter(PROGRESS_BAR, "build", longInput(), "-o", index);
        assertThat(namesIn(folder)).containsExactly("long.fvecs", "tmp");
    }

    @Test
    void aStoppedRebuildLeavesTheOldIndex() throws Exception {
        buildLine();
        List<String> before = namesIn(index);
        stopAfter("of disk", "build", longInput(), "-o", index, "--force");
        assertThat(namesIn(index)).isEqualTo(before);
        assertThat(allIds()).isEqualTo("[0,1,2,3,4]");
    }

    @Test
    void aStoppedSearchLeavesNoFile() throws Exception {
        nsg("build", fvecs("base.fvecs", new SyntheticVectors(64, 1).next(1900)), "-o", index)
                .ok();
        stopAfter(PROGRESS_BAR, "search", index, longInput(), "-o", folder.resolve("found.ivecs"));
        assertThat(namesIn(folder)).containsExactly("base.fvecs", "index", "long.fvecs", "tmp");
    }

    @Test
    void aCommandStoppedWhileMergingSaysThatItsChangesStand() throws Exception {
        nsg("build", fvecs("base.fvecs", new SyntheticVectors(64, 1).next(12_000)), "-o", index)
                .ok();
        Path half = Files.write(
                folder.resolve("ids.txt"),
                IntStream.range(0, 6000).mapToObj(Integer::toString).toList());
        assertThat(stopAfter("merging", "delete", index, half)).contains("The changes are committed");
        assertThat(nsg("info", index, "--json").json().get("rows").asInt()).isEqualTo(6000);
        assertThat(namesIn(index)).noneMatch(name -> name.endsWith(".tmp"));
    }

    private Path longInput() throws IOException {
        return fvecs("long.fvecs", new SyntheticVectors(64, 1).next(100_000));
    }

    /** Returns what the command said after it was stopped. */
    private String stopAfter(String sign, Object... words) throws Exception {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Dnsg.terminal=true",
                "-Dnsg4j.kernels=scalar",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        Stream.of(words).map(String::valueOf).forEach(command::add);
        Process process = new ProcessBuilder(command).start();
        String lastWords;
        try (InputStream err = process.getErrorStream()) {
            StringBuilder seen = new StringBuilder();
            for (int next; seen.indexOf(sign) < 0 && (next = err.read()) >= 0; ) {
                seen.append((char) next);
            }
            assertThat(seen).contains(sign);
            process.toHandle().destroy();
            lastWords = new String(err.readAllBytes(), UTF_8);
            assertThat(lastWords).doesNotContain("Exception", "clean up");
            assertThat(process.waitFor()).isEqualTo(143);
        } finally {
            process.destroyForcibly();
        }
        assertThat(temporary).isEmptyDirectory();
        return lastWords;
    }
}
