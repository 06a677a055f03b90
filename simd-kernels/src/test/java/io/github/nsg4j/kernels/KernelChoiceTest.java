package io.github.nsg4j.kernels;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A JVM that cannot run the Vector API well gets plain loops, and is told once what would help. */
class KernelChoiceTest {
    private static final String MODULE = "--add-modules=jdk.incubator.vector";

    /** Uses each family of kernels. */
    static final class Program {
        private Program() {}

        public static void main(String[] arguments) {
            Kernels.CODES.toPlanes(new float[32], 1, new int[Codes.PLANES]);
            Kernels.TILES.recentre(new float[16], 0, new float[16]);
            System.out.println(Kernels.name() + " gives " + Kernels.DISTANCES.sumOfSquares(new float[] {3, 4}, 2));
        }
    }

    @Test
    void withoutTheModuleTheAdviceNamesTheFlagOnce() throws Exception {
        assertThat(run()).contains("scalar gives 25.0").containsOnlyOnce("--add-modules jdk.incubator.vector");
    }

    @Test
    void withTheModuleThereIsNoAdvice() throws Exception {
        assertThat(run(MODULE)).containsPattern("simd-\\d+ gives 25.0").doesNotContain("plain loops");
    }

    @ParameterizedTest
    @CsvSource({
        "-Xint, C2",
        "-XX:TieredStopAtLevel=1, C2",
        "-XX:CompilationMode=quick-only, C2",
        "-XX:+NeverActAsServerClassMachine, C2",
        "-XX:-UseFMA, AVX2"
    })
    void otherCausesAreNamed(String flag, String cause) throws Exception {
        assertThat(run(MODULE, flag))
                .contains("scalar gives 25.0")
                .containsOnlyOnce(cause)
                .doesNotContain("--add-modules");
    }

    @Test
    @EnabledIfSystemProperty(named = "os.arch", matches = "amd64|x86_64")
    void theFirstAvxGetsPlainLoops() throws Exception {
        assertThat(run(MODULE, "-XX:UseAVX=1")).contains("scalar gives 25.0").containsOnlyOnce("AVX2");
    }

    private static String run(String... flags) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(flags));
        command.addFirst(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Program.class.getName()));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
