package io.github.nsg4j.cli.commands;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Graph;
import io.github.nsg4j.Layout;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.Storage;
import io.github.nsg4j.cli.input.ResourceOptions;
import io.github.nsg4j.cli.input.RowOptions;
import io.github.nsg4j.cli.output.IndexSummary;
import io.github.nsg4j.cli.output.Progress;
import io.github.nsg4j.cli.output.Terminal;
import io.github.nsg4j.cli.output.Text;
import io.github.nsg4j.cli.process.Cancellation;
import io.github.nsg4j.cli.process.NewFolders;
import io.github.nsg4j.cli.process.UsageException;
import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.RowLoader;
import io.github.nsg4j.io.StatedMetric;
import io.github.nsg4j.io.VectorInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code build} and {@code import} share: they make a new index, or leave things as they were. */
abstract class CreateCommand extends NsgCommand {
    /** A graph from a file, whose node i is the i-th row read. */
    record GivenGraph(Path file, Graph graph, boolean isNsg) {}

    enum Scorer {
        CODES,
        EXACT
    }

    @Option(
            names = {"-o", "--output"},
            order = 1,
            required = true,
            paramLabel = "INDEX",
            description = "The folder to write the index to.")
    Path index = Path.of("");

    @Option(names = "--force", order = 2, description = "Replace the index there, once the new one is whole.")
    boolean force;

    @Option(
            names = "--metric",
            order = 3,
            paramLabel = "l2|cosine|dot|hamming",
            description = "How to measure distance; hamming reads bytes as packed bits. "
                    + "Default: what an HDF5 file says, otherwise l2.")
    @Nullable
    Metric metric;

    @Option(
            names = "--layout",
            order = 4,
            paramLabel = "auto|fast|small",
            description =
                    "The fastest search, or a small index. Default: auto, which is small for large sets of embeddings.")
    Layout layout = Layout.AUTO;

    @Option(
            names = "--storage",
            order = 5,
            paramLabel = "float32|float16|int8|bits",
            description = "The precision that vectors are kept at. Default: float32, and bits under hamming.")
    @Nullable
    Storage storage;

    @Option(names = "--seed", order = 7, paramLabel = "S", description = "The same input and seed give the same index.")
    @Nullable
    Long seed;

    @Option(
            names = "--scorer",
            order = 101,
            paramLabel = "codes|exact",
            description = "Score neighbours by short codes, or by their floats as the paper does. Default: codes.")
    Scorer scorer = Scorer.CODES;

    @Option(names = "--no-hubs", order = 102, description = "Start searches from the navigating node alone.")
    boolean noHubs;

    @Mixin
    ResourceOptions resources = new ResourceOptions();

    @Mixin
    RowOptions rows = new RowOptions();

    abstract List<Path> files();

    abstract @Nullable GivenGraph readGraph() throws IOException;

    /** Adds the subcommand's own options. */
    BuildOptions adjust(BuildOptions options) {
        return options;
    }

    @Override
    final void run(Terminal terminal) throws IOException {
        long start = System.nanoTime();
        UnaryOperator<BuildOptions> limits = resources.checked();
        UsageException.checked(() -> adjust(BuildOptions.of(Metric.L2)));
        if (!force && NsgIndex.exists(index)) {
            throw new IOException(index + " already holds an index; pass --force to replace it");
        }
        VectorInput input = rows.inspect(files(), metric);
        BuildOptions options = options(chooseMetric(input, terminal));
        GivenGraph graph = readGraph();
        if (graph != null && input.rows().isPresent()) {
            requireNodes(graph, input.rows().getAsLong());
        }
        try (Cancellation _ = new Cancellation();
                NewFolders _ = NewFolders.create(index);
                Progress progress = terminal.progress()) {
            options = limits.apply(options).withProgress(progress);
            NsgWriter created = force
                    ? NsgWriter.replace(index, input.dimension(), options)
                    : NsgWriter.create(index, input.dimension(), options);
            Transaction.run(created, writer -> {
                RowLoader loader = new RowLoader(input, writer, progress);
                long count = rows.load(input, loader, RowLoader.Naming.UNDECIDED, writer, terminal);
                if (graph != null) {
                    useGraph(graph, count, loader, writer);
                }
                return count;
            });
        }
        IndexSummary summary = IndexSummary.of(index, start);
        report(terminal, summary.fields(), "Built " + summary.text());
    }

    private BuildOptions options(Metric chosen) {
        BuildOptions options =
                BuildOptions.of(chosen).withLayout(layout).withHubs(!noHubs).withExactScoring(scorer == Scorer.EXACT);
        if (storage != null) {
            UsageException.require(
                    (storage == Storage.BITS) == (chosen == Metric.HAMMING),
                    "--storage " + Text.name(storage) + " does not go with --metric " + Text.name(chosen)
                            + ": bits are the storage of hamming, and of no other metric");
            options = options.withStorage(storage);
        }
        return adjust(seed == null ? options : options.withSeed(seed));
    }

    private Metric chooseMetric(VectorInput input, Terminal terminal) throws BadInputException {
        if (metric != null) {
            RowOptions.noteOtherMetrics(input, metric, terminal);
            return metric;
        }
        return StatedMetric.agreed(input.statedMetrics()).orElse(Metric.L2);
    }

    private static void useGraph(GivenGraph given, long rows, RowLoader loader, NsgWriter writer) throws IOException {
        requireNodes(given, rows);
        if (!loader.idsAscend()) {
            throw new BadInputException(
                    given.file.toString(),
                    "a graph's nodes follow the rows' order, so their ids must ascend; pass --id-column none to "
                            + "number the rows instead");
        }
        if (given.isNsg) {
            writer.useGraph(given.graph);
        } else {
            writer.useKnnGraph(given.graph);
        }
    }

    private static void requireNodes(GivenGraph given, long rows) throws BadInputException {
        if (given.graph.nodes() != rows) {
            throw new BadInputException(
                    given.file.toString(),
                    "the graph has " + Text.count(given.graph.nodes(), "node") + ", but the vectors have "
                            + Text.count(rows, "row"));
        }
    }
}
