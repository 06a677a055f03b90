package io.github.nsg4j.bench.sweep;

import io.github.nsg4j.bench.data.DataSet;
import io.github.nsg4j.bench.data.DataSource;
import io.github.nsg4j.bench.data.Filter;
import io.github.nsg4j.bench.engines.Engines;
import io.github.nsg4j.bench.engines.Experiment;
import io.github.nsg4j.kernels.Kernels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Compares engines at equal recall, for each filter asked for. */
@Command(
        name = "scripts/bench sweep",
        sortOptions = false,
        description = "Raises each engine's effort until it reaches recall 0.99, times the engines in turns on one "
                + "thread, and prints their speeds at recall 0.95 and 0.99.")
public final class SweepCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "DATA", description = "A vector file (default: ${DEFAULT-VALUE}).")
    String data = DataSource.DEFAULT;

    @Option(names = "--queries", paramLabel = "FILE", description = "Default: HDF5's test set, else held-out rows.")
    String queries = Experiment.AUTO;

    @Option(names = "--metric", description = "l2, cosine, dot or hamming. Default: the file's, else l2.")
    String metric = Experiment.AUTO;

    @Option(
            names = "--engines",
            split = ",",
            paramLabel = "NAME",
            defaultValue = "nsg,lucene,jvector",
            description = "Ratios are the first's speed over each one's (default: ${DEFAULT-VALUE}). Any of "
                    + Engines.NAMES + ".")
    List<String> engines = new ArrayList<>();

    @Option(names = "-k", description = "Rows a query asks for (default: ${DEFAULT-VALUE}).")
    int k = 10;

    @Option(
            names = "--filters",
            split = ",",
            paramLabel = "SHARE",
            defaultValue = "1",
            description = "Shares of the rows that pass, such as 0.5,0.1,0.01,0.001. The default, 1, is no filter.")
    List<Double> shares = new ArrayList<>();

    @Option(
            names = "--filter-kinds",
            split = ",",
            paramLabel = "KIND",
            defaultValue = "random,cluster",
            description = "Default: ${DEFAULT-VALUE}.")
    List<String> kinds = new ArrayList<>();

    @Option(
            names = "--query-count",
            paramLabel = "N",
            description = "Most queries (default: 3000; with a filter, 200).")
    @Nullable
    Integer queryCount;

    @Option(names = "--seconds", description = "Timing for each filter, warm-up apart (default: 15; with a filter, 6).")
    @Nullable
    Double seconds;

    @Option(names = "-o", paramLabel = "RESULTS.json", description = "Saves every point, for 'scripts/bench chart'.")
    @Nullable
    Path output;

    @Override
    public Integer call() throws IOException {
        Experiment common = new Experiment(Map.of("data", data, "queries", queries, "metric", metric)).with("k", k);
        List<Experiment> workloads = workloads(common);
        check(workloads);
        int rows = prepare(common, workloads);
        // Gives the vectors' memory back before the workers need it.
        System.gc();
        Map<String, Worker> workers = new LinkedHashMap<>();
        try {
            for (String engine : engines.stream().distinct().toList()) {
                workers.put(engine, new Worker());
            }
            List<Point> all = new ArrayList<>();
            for (Experiment workload : workloads) {
                Map<Experiment, Worker> entrants = new LinkedHashMap<>();
                workers.forEach((engine, worker) -> entrants.put(workload.with("engine", engine), worker));
                List<Point> points = Race.run(
                        entrants,
                        rows,
                        seconds != null ? seconds : workload.filter().isActive() ? 6 : 15);
                System.out.print("\n" + Report.table(points));
                all.addAll(points);
                if (output != null) {
                    ResultFile.write(all, output);
                }
            }
        } finally {
            IOUtils.closeWhileHandlingException(workers.values());
        }
        return 0;
    }

    private List<Experiment> workloads(Experiment common) {
        Map<String, Experiment> distinct = new LinkedHashMap<>();
        for (double share : shares) {
            for (String kind : kinds) {
                Experiment workload =
                        common.with("filter", share == 1 ? "1" : share).with("filterKind", kind);
                Filter filter = workload.filter();
                int count = queryCount != null ? queryCount : filter.isActive() ? 200 : 3_000;
                distinct.putIfAbsent(filter.toString(), workload.with("queryCount", count));
            }
        }
        return List.copyOf(distinct.values());
    }

    private void check(List<Experiment> workloads) throws IOException {
        workloads.forEach(workload ->
                engines.forEach(engine -> workload.with("engine", engine).check()));
        if (seconds != null && !(seconds >= 0)) {
            throw new IllegalArgumentException("--seconds must be 0 or more, not " + seconds);
        }
        if (output != null) {
            Path folder = output.toAbsolutePath().getParent();
            if (!output.toString().endsWith(".json") || folder == null || !Files.isDirectory(folder)) {
                throw new IllegalArgumentException(output + ": results go to a .json file in a folder that exists");
            }
            for (String input : List.of(data, queries)) {
                if (Files.exists(output) && Files.exists(Path.of(input)) && Files.isSameFile(output, Path.of(input))) {
                    throw new IllegalArgumentException(output + " is also an input; write to another file");
                }
            }
        }
    }

    /** Builds what the workers will open, describes the race, and returns the number of rows. */
    private int prepare(Experiment common, List<Experiment> workloads) throws IOException {
        DataSet vectors = common.source().load();
        for (Experiment workload : workloads) {
            workload.workload(vectors);
        }
        for (String engine : engines) {
            common.with("engine", engine).index(vectors);
        }
        System.out.printf(
                Locale.ROOT,
                "%s: %,d rows of %d dimensions, %s, k = %d, one thread, %s kernels%nratio: %s's speed over the engine's%n",
                data,
                vectors.rows().length,
                vectors.dimension(),
                vectors.metric(),
                k,
                Kernels.name(),
                engines.getFirst());
        return vectors.rows().length;
    }
}
