package io.github.nsg4j.cli.commands;

import io.github.nsg4j.Filter;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.cli.eval.Evaluation;
import io.github.nsg4j.cli.eval.Evaluation.Point;
import io.github.nsg4j.cli.eval.GraphQuality;
import io.github.nsg4j.cli.eval.Truth;
import io.github.nsg4j.cli.input.InputOptions;
import io.github.nsg4j.cli.input.Queries;
import io.github.nsg4j.cli.input.WhereOption;
import io.github.nsg4j.cli.output.IndexFacts;
import io.github.nsg4j.cli.output.JsonObject;
import io.github.nsg4j.cli.output.OutputFile;
import io.github.nsg4j.cli.output.Progress;
import io.github.nsg4j.cli.output.Terminal;
import io.github.nsg4j.cli.output.Text;
import io.github.nsg4j.cli.process.UsageException;
import io.github.nsg4j.evaltools.RecallChart;
import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.VectorFiles;
import io.github.nsg4j.io.VectorReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Measure recall, speed and latency by beam, and the graph's quality.")
final class EvalCommand extends IndexCommand {
    private static final double ENOUGH_RECALL = 0.999;
    private static final int LARGEST_BEAM = 2048;
    private static final String EXACT_SEARCH = "exact search";

    @Parameters(index = "1", paramLabel = "QUERIES", description = "A file of query vectors.")
    Path queryFile = Path.of("");

    @Option(names = "-k", order = 1, paramLabel = "K", description = "Neighbours for each query. Default: 10.")
    int k = 10;

    @Option(
            names = "--truth",
            order = 2,
            paramLabel = "FILE",
            description = "Each query's true neighbours: ivecs, ibin, npy or HDF5. "
                    + "Default: an HDF5 query file's own, otherwise exact search.")
    @Nullable
    Path truthFile;

    @Option(
            names = "--beam",
            order = 3,
            split = ",",
            paramLabel = "L",
            description = "The beams to measure. Default: from k up, until recall is 0.999.")
    List<Integer> beams = new ArrayList<>();

    @Option(names = "--limit", order = 4, paramLabel = "N", description = "Use the first N queries. Default: 1000.")
    int limit = 1000;

    @Option(
            names = "--samples",
            order = 5,
            paramLabel = "N",
            description = "Rows sampled for the graph's quality; 0 skips it. Default: 1000.")
    int samples = 1000;

    @Option(names = "--plot", order = 6, paramLabel = "FILE", description = "Draw speed against recall: .png or .svg.")
    @Nullable
    Path plot;

    @Option(
            names = "--recalibrate",
            order = 7,
            description = "First tune the index to these queries, so that --recall holds for others like them.")
    boolean recalibrate;

    @Mixin
    WhereOption where = new WhereOption();

    @Mixin
    InputOptions input = new InputOptions();

    private @Nullable Filter filter;
    private String truthSource = EXACT_SEARCH;

    @Override
    void run(Terminal terminal) throws IOException {
        checkUsage();
        try (NsgIndex index = NsgIndex.open(folder);
                Progress progress = terminal.progress()) {
            requireRows(index);
            filter = where.filter(index).orElse(null);
            Queries queries = readQueries(index, terminal);
            Truth truth = findTruth(index, queries, progress, terminal);
            if (recalibrate) {
                recalibrate(queries, progress, terminal);
                index.refresh();
            }
            if (!new IndexFacts(index.info()).hasAnyGraph()) {
                terminal.note(folder + " has too few rows for a graph: every search scans it, whatever the beam.");
            }
            List<Point> points = measure(index, new Evaluation(index, queries.vectors(), truth), progress);
            progress.progress("sampling the graph", 0, Progress.UNKNOWN_TOTAL);
            GraphQuality quality = GraphQuality.measure(index, samples);
            progress.erase();
            print(queries.size(), points, quality, terminal);
            if (plot != null) {
                draw(points, plot);
            }
        }
    }

    private void checkUsage() throws IOException {
        SearchOptions top = UsageException.checked(() -> SearchOptions.top(k));
        for (int beam : beams) {
            UsageException.checked(() -> top.withBeam(beam));
        }
        UsageException.require(limit >= 1, "--limit must be at least 1, not " + limit);
        UsageException.require(samples >= 0, "--samples must not be negative");
        if (plot != null) {
            UsageException.require(RecallChart.canDrawFor(plot), "--plot takes a name that ends in .png or .svg");
            UsageException.requireApart(plot, folder, queryFile, truthFile);
            OutputFile.target(plot);
        }
    }

    private Queries readQueries(NsgIndex index, Terminal terminal) throws IOException {
        try (VectorReader reader = VectorFiles.open(queryFile, input.forQueries(index.metric()))) {
            requireDimension(queryFile, reader.dimension(), index);
            Queries queries = Queries.read(reader, 0, limit);
            if (queries.size() == limit && reader.next(new float[reader.dimension()])) {
                terminal.note("Using the first " + Text.count(limit, "query") + "; --limit changes that.");
            }
            return queries;
        }
    }

    private Truth findTruth(NsgIndex index, Queries queries, Progress progress, Terminal terminal) throws IOException {
        long rows = filter == null ? index.size() : index.count(filter);
        if (rows == 0) {
            throw new IOException("no row of " + folder + " passes --where");
        }
        SearchOptions exact = top((int) Math.min(k, rows)).withExact();
        if (truthFile != null) {
            Truth given = Truth.read(truthFile, index, queries, exact);
            if (!given.passesSpotCheck(index, queries)) {
                terminal.note("Warning: exact search finds nearer rows than " + truthFile + " lists, so recall will "
                        + "read too low. Was it made for other rows, queries or another metric?");
            }
            truthSource = truthFile.toString();
            return given;
        }
        if (filter == null && VectorFiles.isHdf5(queryFile, input.forQueries(index.metric()))) {
            try {
                Truth own = Truth.read(queryFile, index, queries, exact);
                if (own.passesSpotCheck(index, queries)) {
                    truthSource = queryFile.toString();
                    return own;
                }
                terminal.note("The neighbours in " + queryFile + " do not fit this index; using exact search.");
            } catch (BadInputException unusable) {
                terminal.note("Using exact search for the truth (" + unusable.getMessage() + ").");
            }
        }
        return Truth.exact(index, queries, exact, progress);
    }

    private SearchOptions top(int count) {
        return filter == null
                ? SearchOptions.top(count)
                : SearchOptions.top(count).withFilter(filter);
    }

    private void recalibrate(Queries queries, Progress progress, Terminal terminal) throws IOException {
        Transaction.run(folder, UnaryOperator.identity(), progress, terminal, writer -> {
            writer.recalibrate(queries.vectors());
            return 0;
        });
        terminal.note("Recalibrated " + folder + " on these queries. For an unbiased figure, evaluate it on others.");
    }

    private List<Point> measure(NsgIndex index, Evaluation evaluation, Progress progress) throws IOException {
        SearchOptions top = top(k);
        progress.progress("warming up", 0, Progress.UNKNOWN_TOTAL);
        evaluation.warmUp(List.of(top, top.withBeam(k), top));
        List<Point> points = new ArrayList<>(List.of(evaluation.measure(top)));
        List<Integer> tried = beams.isEmpty() ? risingBeams(index.size()) : beams;
        for (int beam : tried) {
            progress.progress("measuring", points.size() - 1, tried.size());
            points.add(evaluation.measure(top.withBeam(beam)));
            if (beams.isEmpty() && points.size() > 4 && points.getLast().recall() >= ENOUGH_RECALL) {
                break;
            }
        }
        return points;
    }

    /** k, then the powers of two and the points halfway between them, until a beam would hold every row. */
    private List<Integer> risingBeams(long rows) {
        List<Integer> rising = new ArrayList<>(List.of(k));
        long largest = Math.min(Math.min(rows, Integer.MAX_VALUE), Math.max(LARGEST_BEAM, 8L * k));
        for (long beam = 2; beam <= largest; beam += Long.highestOneBit(beam) / 2) {
            if (beam > k) {
                rising.add((int) beam);
            }
        }
        return rising;
    }

    private void print(int queries, List<Point> points, GraphQuality quality, Terminal terminal) throws IOException {
        JsonObject fields = new JsonObject()
                .with("index", folder.toString())
                .with("queries", queries)
                .with("k", k)
                .with("truth", truthSource)
                .with("recalibrated", recalibrate)
                .with("results", points.stream().map(Point::fields).toList());
        report(
                terminal,
                quality.addTo(fields),
                Text.count(queries, "query") + ", k = " + k + ", one thread; truth from " + Text.printable(truthSource)
                        + "\n\n" + Evaluation.table(points) + "\n\n" + quality.table());
    }

    private void draw(List<Point> points, Path file) throws IOException {
        RecallChart chart = new RecallChart(folder.toAbsolutePath().normalize().getFileName() + ", k = " + k);
        addSeries(chart, "by beam", points.subList(1, points.size()));
        addSeries(chart, "default", points.subList(0, 1));
        try (OutputFile output = OutputFile.create(file)) {
            output.stream().write(chart.drawFor(file));
            output.publish();
        }
    }

    private static void addSeries(RecallChart chart, String name, List<Point> points) {
        chart.add(
                name,
                points.stream().mapToDouble(Point::recall).toArray(),
                points.stream().mapToDouble(Point::queriesPerSecond).toArray());
    }
}
