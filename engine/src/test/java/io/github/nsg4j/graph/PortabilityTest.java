package io.github.nsg4j.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.testing.Draw;
import io.github.nsg4j.testing.Oracle;
import io.github.nsg4j.testing.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An index built at one vector width, or on the scalar kernels, is searched as well at each of the others. */
class PortabilityTest {
    private static final String MODULE = "--add-modules=jdk.incubator.vector";
    private static final List<List<String>> OTHER_MACHINES =
            List.of(List.of(MODULE, "-XX:UseAVX=2"), List.of(MODULE, "-XX:MaxVectorSize=16"), List.of());

    @TempDir
    Path parent;

    /** Given a metric and folders, builds the first if it is not there, and searches them all. */
    static final class Machine {
        private Machine() {}

        public static void main(String... arguments) throws IOException {
            Draw draw = new Draw(1);
            Sample sample = draw.split(draw.embedded(2700, 70), Metric.valueOf(arguments[0]));
            if (!NsgIndex.exists(Path.of(arguments[1]))) {
                sample.write(Path.of(arguments[1]), sample.options());
            }
            Oracle oracle = new Oracle(sample);
            for (String folder : List.of(arguments).subList(1, arguments.length)) {
                try (NsgIndex index = NsgIndex.open(Path.of(folder))) {
                    index.verify();
                    assertThat(index.info().segments().getFirst().scorer()).isEqualTo("codes");
                    Oracle.Outcome outcome = oracle.judge(index, SearchOptions.top(10));
                    assertThat(outcome.recall()).as(folder).isGreaterThanOrEqualTo(0.95);
                    assertThat(outcome.computations()).as(folder).isLessThan(sample.rows.length / 10.0);
                }
            }
        }
    }

    @Test
    void euclidean() throws Exception {
        exchange(Metric.L2, 1);
    }

    /** In the second round every machine meets every other's index. */
    @Tag("slow")
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "HAMMING")
    void everyPair(Metric metric) throws Exception {
        exchange(metric, 2);
    }

    private void exchange(Metric metric, int rounds) throws IOException, InterruptedException {
        List<String> arguments =
                new ArrayList<>(List.of(metric.name(), parent.resolve("here").toString()));
        Machine.main(arguments.toArray(String[]::new));
        for (int turn = 0; turn < rounds * OTHER_MACHINES.size(); turn++) {
            if (turn < OTHER_MACHINES.size()) {
                arguments.add(1, parent.resolve("machine-" + turn).toString());
            }
            run(OTHER_MACHINES.get(turn % OTHER_MACHINES.size()), arguments);
        }
        Machine.main(arguments.toArray(String[]::new));
    }

    private static void run(List<String> flags, List<String> arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(flags);
        command.addFirst(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        // UseAVX exists only on x86.
        command.add("-XX:+IgnoreUnrecognizedVMOptions");
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Machine.class.getName()));
        command.addAll(arguments);
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as("%s: %s", flags, output).isZero();
    }
}
