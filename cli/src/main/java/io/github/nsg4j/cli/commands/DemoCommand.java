package io.github.nsg4j.cli.commands;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.cli.eval.Evaluation;
import io.github.nsg4j.cli.eval.Evaluation.Point;
import io.github.nsg4j.cli.eval.Truth;
import io.github.nsg4j.cli.input.Queries;
import io.github.nsg4j.cli.output.JsonObject;
import io.github.nsg4j.cli.output.Progress;
import io.github.nsg4j.cli.output.Terminal;
import io.github.nsg4j.cli.output.Text;
import io.github.nsg4j.cli.process.Cancellation;
import io.github.nsg4j.cli.process.TemporaryFolder;
import io.github.nsg4j.cli.process.UsageException;
import io.github.nsg4j.evaltools.SyntheticVectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Build a temporary index of synthetic vectors, and print its recall and speed.")
final class DemoCommand extends NsgCommand {
    private static final int K = 10;

    @Option(names = "--rows", order = 1, paramLabel = "N", description = "Rows to index. Default: 50000.")
    int rows = 50_000;

    @Option(names = "--dimension", order = 2, paramLabel = "D", description = "Their dimension. Default: 128.")
    int dimension = 128;

    @Option(names = "--queries", order = 3, paramLabel = "N", description = "Queries to run. Default: 500.")
    int queries = 500;

    @Option(names = "--seed", order = 4, paramLabel = "S", description = "Picks the vectors. Default: 1.")
    long seed = 1;

    @Override
    void run(Terminal terminal) throws IOException {
        UsageException.require(rows >= K, "--rows must be at least " + K);
        UsageException.require(dimension >= 1 && dimension <= 65_536, "--dimension must be from 1 to 65536");
        UsageException.require(queries >= 1, "--queries must be at least 1");
        SyntheticVectors vectors = new SyntheticVectors(dimension, seed);
        terminal.note("Indexing " + Text.count(rows) + " synthetic vectors of dimension " + dimension + ".");
        try (Cancellation _ = new Cancellation();
                TemporaryFolder folder = new TemporaryFolder();
                Progress progress = terminal.progress()) {
            double seconds = build(folder.path(), vectors, progress);
            try (NsgIndex index = NsgIndex.open(folder.path())) {
                List<Point> points = measure(index, vectors.next(queries), progress);
                progress.erase();
                print(seconds, index.info().kernel(), points, terminal);
            }
        }
    }

    private double build(Path folder, SyntheticVectors vectors, Progress progress) throws IOException {
        long start = System.nanoTime();
        BuildOptions options = BuildOptions.of(Metric.L2).withProgress(progress);
        Transaction.run(NsgWriter.create(folder, dimension, options), writer -> {
            writer.reserve(rows);
            for (int id = 0; id < rows; id++) {
                Cancellation.check();
                writer.add(id, vectors.next());
            }
            return rows;
        });
        return (System.nanoTime() - start) / 1e9;
    }

    private static List<Point> measure(NsgIndex index, float[][] queries, Progress progress) throws IOException {
        Evaluation evaluation = new Evaluation(
                index,
                queries,
                Truth.exact(index, Queries.of(queries), SearchOptions.top(K).withExact(), progress));
        SearchOptions top = SearchOptions.top(K);
        List<SearchOptions> settings = List.of(top.withRecall(0.8), top, top.withRecall(0.99));
        progress.progress("measuring", 0, Progress.UNKNOWN_TOTAL);
        evaluation.warmUp(settings);
        List<Point> points = new ArrayList<>();
        for (SearchOptions setting : settings) {
            points.add(evaluation.measure(setting));
        }
        points.add(evaluation.measure(top.withExact()));
        return points;
    }

    private void print(double seconds, String kernel, List<Point> points, Terminal terminal) throws IOException {
        JsonObject fields = new JsonObject()
                .with("data", "synthetic")
                .with("rows", rows)
                .with("dimension", dimension)
                .with("seed", seed)
                .with("build_seconds", seconds)
                .with("kernel", kernel)
                .with("queries", queries)
                .with("k", K)
                .with("results", points.stream().map(Point::fields).toList());
        report(
                terminal,
                fields,
                "Built an index of " + Text.count(rows) + " synthetic vectors (dimension " + dimension + ", seed "
                        + seed + ") in " + Text.decimal(seconds, 1) + " s.\n" + Text.count(queries, "query") + ", k = "
                        + K + ", one thread, kernel " + kernel + ":\n\n" + Evaluation.table(points)
                        + "\n\nWith your own vectors: nsg build VECTORS -o INDEX, then nsg search INDEX QUERIES");
    }
}
