package io.github.nsg4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.nsg4j.cli.commands.RootCommand;
import io.github.nsg4j.cli.input.ResourceOptions;
import io.github.nsg4j.cli.output.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class MainTest extends CommandTestBase {
    static List<String> commands() {
        return RootCommand.NAMES;
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandHasHelpAndVersion(String command) {
        assertThat(nsg(command, "--help").ok().out())
                .startsWith("Usage: nsg " + command)
                .contains("--json");
        assertThat(nsg("help", command).ok().out()).startsWith("Usage: nsg " + command);
        assertThat(nsg(command, "--version").ok().out()).matches("nsg \\d+\\.\\d+\\.\\d+\\S*\n");
        assertThat(nsg("--help").ok().out()).contains("  " + command + " ");
        nsg(command, "--no-such-option").badUsage("nsg " + command + " --help");
    }

    @ParameterizedTest
    @MethodSource("commands")
    void theManualNamesEveryOption(String command) throws IOException {
        String manual = Files.readString(Path.of("../docs/cli.md"));
        List<String> options = Pattern.compile("--[a-z][a-z-]+")
                .matcher(nsg(command, "--help").out())
                .results()
                .map(option -> option.group())
                .toList();
        assertThat(manual).contains("nsg " + command).contains(options);
    }

    @Test
    void aMissingOrMisspeltCommandIsBadUsage() {
        nsg().badUsage("name a command");
        nsg("serach").badUsage("Did you mean search");
    }

    @Test
    void jsonMayComeBeforeTheCommand() throws IOException {
        buildLine();
        assertThat(nsg("--json", "info", index).json().get("rows").asInt()).isEqualTo(5);
        assertThat(nsg("--json", "--version").json().get("version").asText()).matches("\\d.*");
    }

    @Test
    void commandsRefuseAFolderWithNoIndex() throws IOException {
        Path ids = text("ids.txt", "1\n");
        for (Path missing : List.of(index, folder, ids)) {
            String name = missing.toString();
            nsg("info", missing).badData(name);
            nsg("verify", missing).badData(name);
            nsg("compact", missing).badData(name);
            nsg("search", missing, origin()).badData(name);
            nsg("eval", missing, origin()).badData(name);
            nsg("add", missing, origin()).badData(name);
            nsg("delete", missing, ids).badData(name);
            nsg("export", missing, "-o", folder.resolve("graph.nsg")).badData(name);
        }
        assertThat(namesIn(folder)).containsExactly("ids.txt", "origin.fvecs");
    }

    @Test
    void messagesCannotSteerTheTerminal() {
        Result result = nsg("info", folder.resolve("a\033[2Jb"));
        result.badData("a\\u001b[2Jb");
        assertThat(result.err()).doesNotContain("\033");
    }

    @ParameterizedTest
    @CsvSource({"Broken pipe, 141, ''", "No space left on device, 1, nsg info: No space left on device"})
    void aFailedWriteIsNotSuccess(String cause, int status, String message) throws IOException {
        buildLine();
        OutputStream failing = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException(cause);
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        assertThat(Main.run(new Terminal(failing, err, false), "info", index.toString()))
                .isEqualTo(status);
        assertThat(err.toString(UTF_8).strip()).isEqualTo(message);
    }

    @Test
    void theDemoSaysItsDataIsSyntheticAndReachesTheDefaultRecall() {
        JsonNode demo = nsg("demo", "--rows", 3000, "--dimension", 24, "--queries", 100, "--json")
                .json();
        assertThat(demo.get("data").asText()).isEqualTo("synthetic");
        assertThat(demo.at("/results/1/setting").asText()).isEqualTo("default");
        assertThat(demo.at("/results/1/recall").asDouble()).isGreaterThan(0.93);
        assertThat(demo.at("/results/3/recall").asDouble()).isEqualTo(1);
        assertThat(nsg("demo", "--rows", 50, "--queries", 3).ok().out()).contains("synthetic", "recall", "queries/s");
        nsg("demo", "--rows", 0).badUsage("--rows");
    }

    @Test
    void theLaunchersTrainingRunWorks() {
        assertThatNoException().isThrownBy(TrainingRun::runCommands);
    }

    @ParameterizedTest
    @CsvSource({"400M, 419430400", "4g, 4294967296", "1.5GiB, 1610612736", "64 kB, 65536", "2000000, 2000000"})
    void readsSizes(String text, long bytes) {
        assertThat(ResourceOptions.parseSize(text)).isEqualTo(bytes);
    }
}
