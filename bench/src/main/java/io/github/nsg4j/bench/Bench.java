package io.github.nsg4j.bench;

import io.github.nsg4j.bench.jmh.JmhCommand;
import io.github.nsg4j.bench.sweep.ChartCommand;
import io.github.nsg4j.bench.sweep.SweepCommand;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.Arrays;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** The entry point of {@code scripts/bench}. Exit status: 0 fine, 1 bad data or a failed run, 2 bad usage. */
public final class Bench {
    private static final String USAGE = """
            Usage: scripts/bench BENCHMARK [JMH's options]   run JMH; -l lists the benchmarks, -lp their parameters
                   scripts/bench sweep [DATA] [options]      compare engines at recall 0.95 and 0.99
                   scripts/bench chart RESULTS.json -o FILE  draw speed against recall

            Example: scripts/bench SearchBenchmark -p data=FILE.hdf5 -p beam=10,100 -rf json
            Add -h for JMH's options, or for those of sweep or chart. docs/experiments.md says more.""";

    private Bench() {}

    /** Runs a command and exits. */
    public static void main(String[] args) {
        System.exit(run(args));
    }

    static int run(String... args) {
        if (args.length == 0 || args[0].equals("--help")) {
            System.out.println(USAGE);
            return 0;
        }
        try {
            return switch (args[0]) {
                case "sweep" -> execute(new SweepCommand(), args);
                case "chart" -> execute(new ChartCommand(), args);
                default -> JmhCommand.run(args);
            };
        } catch (IOException | RunnerException | CommandLineOptionException | RuntimeException | OutOfMemoryError e) {
            return report(e);
        }
    }

    private static int execute(Object command, String[] args) {
        CommandLine parser = new CommandLine(command);
        parser.getCommandSpec()
                .addOption(OptionSpec.builder("-h", "--help")
                        .usageHelp(true)
                        .description("Shows this help.")
                        .build());
        return parser.setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, _, _) -> report(failure))
                .execute(Arrays.copyOfRange(args, 1, args.length));
    }

    private static int report(Throwable failure) {
        switch (failure) {
            case OutOfMemoryError _ ->
                System.err.println("bench: the vectors do not fit in the heap; allow more with JAVA_OPTS=-Xmx16g");
            // Its message is often only the file's name.
            case FileSystemException _ -> System.err.println("bench: " + failure);
            case IOException _,
                    UncheckedIOException _,
                    RunnerException _,
                    CommandLineOptionException _,
                    IllegalArgumentException _ -> System.err.println("bench: " + failure.getMessage());
            default -> failure.printStackTrace(System.err);
        }
        return failure instanceof IllegalArgumentException || failure instanceof CommandLineOptionException ? 2 : 1;
    }
}
