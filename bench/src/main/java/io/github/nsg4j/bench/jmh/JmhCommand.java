package io.github.nsg4j.bench.jmh;

import io.github.nsg4j.bench.data.DataSet;
import io.github.nsg4j.bench.data.DataSource;
import io.github.nsg4j.bench.engines.Experiment;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.openjdk.jmh.Main;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.Defaults;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs JMH with its own arguments. It first builds the indexes and the truth in this JVM, so that a mistake gives one
 * clear message, and every fork starts alike, with a JIT that has seen only searches.
 */
public final class JmhCommand {
    private static final String THREADS = "threads";
    private static final Pattern PARAMETER = Pattern.compile("(?:-p=?)?(\\w+)=.*");

    private JmhCommand() {}

    /** Returns the exit status. */
    public static int run(String... args) throws IOException, RunnerException, CommandLineOptionException {
        CommandLineOptions given = new CommandLineOptions(args);
        if (given.shouldHelp()
                || given.shouldList()
                || given.shouldListWithParams()
                || given.shouldListProfilers()
                || given.shouldListResultFormats()) {
            Main.main(args);
            return 0;
        }
        Set<BenchmarkListEntry> chosen = BenchmarkList.defaultList()
                .find(
                        OutputFormatFactory.createFormatInstance(System.out, VerboseMode.SILENT),
                        given.getIncludes().isEmpty() ? List.of(".*") : given.getIncludes(),
                        given.getExcludes());
        if (chosen.isEmpty()) {
            throw new IllegalArgumentException("no benchmark matches " + given.getIncludes() + "; -l lists them");
        }
        requireKnownParameters(args, given, chosen);
        List<Options> runs = runs(given);
        prepare(given, chosen);
        List<RunResult> results = new ArrayList<>();
        for (Options options : runs) {
            results.addAll(new Runner(options).run());
        }
        if (runs.size() > 1
                && (given.getResult().hasValue() || given.getResultFormat().hasValue())) {
            var format = given.getResultFormat().orElse(Defaults.RESULT_FORMAT);
            String usual = Defaults.RESULT_FILE_PREFIX + "." + format.toString().toLowerCase(Locale.ROOT);
            ResultFormatFactory.getInstance(format, given.getResult().orElse(usual))
                    .writeOut(results);
        }
        return 0;
    }

    /** JMH ignores a misspelt parameter, and would measure the default in its place. */
    private static void requireKnownParameters(String[] args, Options given, Set<BenchmarkListEntry> chosen) {
        Set<String> known = new TreeSet<>(Set.of(THREADS));
        chosen.forEach(benchmark -> known.addAll(defaults(benchmark).keySet()));
        for (String arg : args) {
            Matcher parameter = PARAMETER.matcher(arg);
            if (parameter.matches()
                    && given.getParameter(parameter.group(1)).hasValue()
                    && !known.contains(parameter.group(1))) {
                throw new IllegalArgumentException(
                        "there is no parameter '" + parameter.group(1) + "'; there are " + known);
            }
        }
    }

    /** JMH's {@code -t} takes one value, so {@code -p threads=1,2} becomes a run for each. */
    private static List<Options> runs(Options given) {
        if (!given.getParameter(THREADS).hasValue()) {
            return List.of(options(given).build());
        }
        List<Options> runs = new ArrayList<>();
        for (String count : given.getParameter(THREADS).get()) {
            if (!count.matches("[1-9]\\d{0,3}")) {
                throw new IllegalArgumentException("threads must be from 1 to 9999, not '" + count + "'");
            }
            runs.add(options(given).threads(Integer.parseInt(count)).build());
        }
        return List.copyOf(runs);
    }

    private static ChainedOptionsBuilder options(Options given) {
        ChainedOptionsBuilder options = new OptionsBuilder()
                .parent(given)
                .addProfiler(RecallProfiler.class)
                .shouldFailOnError(given.shouldFailOnError().orElse(true));
        if (given.getJvmArgs().hasValue()) {
            // -jvmArgs replaces the flags a fork inherits. Without these, every engine would quietly lose SIMD.
            List<String> flags =
                    new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
            flags.removeIf(flag -> !flag.startsWith("--") && !flag.startsWith("-Djvector."));
            flags.addAll(given.getJvmArgsPrepend().orElse(List.of()));
            options.jvmArgsPrepend(flags.toArray(String[]::new));
        }
        return options;
    }

    private static void prepare(Options given, Set<BenchmarkListEntry> chosen) throws IOException {
        Map<DataSource, List<Experiment>> bySource = new LinkedHashMap<>();
        for (BenchmarkListEntry benchmark : chosen) {
            if (defaults(benchmark).containsKey("data")) {
                for (Experiment experiment : combinations(given, benchmark)) {
                    experiment.check();
                    bySource.computeIfAbsent(experiment.source(), _ -> new ArrayList<>())
                            .add(experiment);
                }
            }
        }
        for (Map.Entry<DataSource, List<Experiment>> group : bySource.entrySet()) {
            prepare(group.getKey().load(), group.getValue());
        }
        // Gives the vectors' memory back before the forks need it.
        System.gc();
    }

    private static void prepare(DataSet data, List<Experiment> experiments) throws IOException {
        for (Experiment experiment : experiments) {
            boolean searches = experiment.parameters().containsKey("k");
            if (searches) {
                experiment.workload(data);
                experiment.index(data);
            }
        }
    }

    private static List<Experiment> combinations(Options given, BenchmarkListEntry benchmark) {
        List<Experiment> all = List.of(new Experiment(Map.of()));
        for (Map.Entry<String, String[]> parameter : defaults(benchmark).entrySet()) {
            Collection<String> values = given.getParameter(parameter.getKey()).orElse(List.of(parameter.getValue()));
            all = all.stream()
                    .flatMap(experiment -> values.stream().map(value -> experiment.with(parameter.getKey(), value)))
                    .toList();
        }
        return all;
    }

    private static Map<String, String[]> defaults(BenchmarkListEntry benchmark) {
        return benchmark.getParams().orElse(Map.of());
    }
}
