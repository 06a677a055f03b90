package io.github.nsg4j.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code ./nsg} in a fresh copy of the checkout, through a link and from another folder. */
@Timeout(900)
class LauncherTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final String COMPILING = "Compiling nsg4j";

    @TempDir
    Path folder;

    private Path checkout;

    private record Run(Process process, Path outFile, Path errFile) {
        Run exits(int status) throws IOException, InterruptedException {
            assertThat(process.waitFor()).as(err()).isEqualTo(status);
            return this;
        }

        String out() throws IOException {
            return Files.readString(outFile);
        }

        String err() throws IOException {
            return Files.readString(errFile);
        }
    }

    @BeforeEach
    void copyTheCheckout() throws IOException {
        checkout = folder.resolve("a checkout");
        try (Stream<Path> files = Files.find(ROOT, 20, (_, file) -> file.isRegularFile())) {
            for (Path file : files.map(ROOT::relativize).toList()) {
                if (!file.toString().matches("(.*/)?(target|\\.git)(/.*)?")) {
                    Files.createDirectories(checkout.resolve(file).getParent());
                    Files.copy(ROOT.resolve(file), checkout.resolve(file), StandardCopyOption.COPY_ATTRIBUTES);
                }
            }
        }
        Files.createSymbolicLink(folder.resolve("link"), checkout.resolve("nsg"));
    }

    @Test
    void saysHowToGetMaven() throws Exception {
        Path tools = Files.createDirectory(folder.resolve("tools"));
        for (String tool : List.of("bash", "readlink", "mkdir", "flock", "perl")) {
            Stream<Path> places =
                    Stream.of(System.getenv("PATH").split(":", -1)).map(place -> Path.of(place, tool));
            for (Path found : places.filter(Files::isExecutable).limit(1).toList()) {
                Files.createSymbolicLink(tools.resolve(tool), found);
            }
        }
        Run run = nsg(Map.of("PATH", tools.toString()), "--version").exits(1);
        assertThat(run.err()).contains("Maven 3.10", "install maven");
        assertThat(run.out()).isEmpty();
    }

    @Test
    @Tag("slow")
    void compilesOnceRecompilesOnChangeAndPassesOptionsOn() throws Exception {
        Run first = nsg(Map.of(), "--version");
        Run second = nsg(Map.of(), "--version");
        assertThat(first.exits(0).out())
                .matches("nsg \\S+\n")
                .isEqualTo(second.exits(0).out());
        assertThat(first.err() + second.err()).containsOnlyOnce(COMPILING);
        assertThat(checkout.resolve("engine/target/classes")).isNotEmptyDirectory();
        assertThat(checkout.resolve("bench/target")).doesNotExist();

        Run tuned = nsg(Map.of("JAVA_OPTS", "-XX:+UseG1GC -Xlog:gc,class+load:stderr"), "--version");
        assertThat(tuned.exits(0).err())
                .contains("Using G1", "picocli.CommandLine source: shared objects file")
                .doesNotContain(COMPILING);
        Files.writeString(folder.resolve("words.txt"), "café 0.5 1\nthé 2.5 1\n");
        nsg(Map.of(), "build", "words.txt", "-o", "an index").exits(0);
        String script = "./link search 'an index' --like \"$(printf 'caf\\303\\251')\"";
        assertThat(start(Map.of("LC_ALL", "C"), List.of("bash", "-c", script))
                        .exits(0)
                        .out())
                .contains("thé");
        nsg(Map.of(), "search").exits(2);

        Path source = checkout.resolve("cli/src/main/java/io/github/nsg4j/cli/commands/NsgCommand.java");
        String text = Files.readString(source);
        Files.writeString(source, text + "broken");
        assertThat(nsg(Map.of(), "--version").exits(1).err()).contains("NsgCommand.java", "compiling failed");
        Files.writeString(source, text.replace("\"nsg \"", "\"changed \""));
        assertThat(nsg(Map.of(), "--version").exits(0).out()).startsWith("changed ");
    }

    private Run nsg(Map<String, String> environment, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(folder.resolve("link").toString()));
        command.addAll(List.of(arguments));
        return start(environment, command);
    }

    private Run start(Map<String, String> environment, List<String> command) throws IOException {
        Path out = Files.createTempFile(folder, "out", null);
        Path err = Files.createTempFile(folder, "err", null);
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().putAll(environment);
        return new Run(
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start(), out, err);
    }
}
