package io.github.nsg4j.cli.commands;

import io.github.nsg4j.Hits;
import io.github.nsg4j.IdSet;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.cli.input.AttributeOptions;
import io.github.nsg4j.cli.input.IdList;
import io.github.nsg4j.cli.input.InputOptions;
import io.github.nsg4j.cli.input.Queries;
import io.github.nsg4j.cli.input.ResourceOptions;
import io.github.nsg4j.cli.input.WhereOption;
import io.github.nsg4j.cli.output.Answer;
import io.github.nsg4j.cli.output.Answer.Neighbour;
import io.github.nsg4j.cli.output.JsonObject;
import io.github.nsg4j.cli.output.OutputFile;
import io.github.nsg4j.cli.output.Progress;
import io.github.nsg4j.cli.output.ResultColumns;
import io.github.nsg4j.cli.output.ResultFormat;
import io.github.nsg4j.cli.output.ResultWriter;
import io.github.nsg4j.cli.output.RowName;
import io.github.nsg4j.cli.output.Terminal;
import io.github.nsg4j.cli.output.Text;
import io.github.nsg4j.cli.process.UsageException;
import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.VectorFiles;
import io.github.nsg4j.io.VectorReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Find the nearest rows to each query.")
final class SearchCommand extends IndexCommand {
    private static final int DEFAULT_K = 10;
    /** These bound the heap that a batch takes. */
    private static final int BATCH_QUERIES = 4096;

    private static final int BATCH_NUMBERS = 1 << 20;
    /** A guess at the heap that one hit's attributes take, counted in numbers. */
    private static final int NUMBERS_IN_ATTRIBUTES = 100;

    @Parameters(index = "1", arity = "0..1", paramLabel = "QUERIES", description = "A file of query vectors.")
    @Nullable
    Path queryFile;

    @Option(names = "-k", order = 1, paramLabel = "K", description = "Neighbours for each query. Default: 10.")
    @Nullable
    Integer k;

    @Option(
            names = "--recall",
            order = 2,
            paramLabel = "R",
            description = "The share of the true neighbours to find, on average. Default: 0.95.")
    @Nullable
    Double recall;

    @Option(
            names = "--beam",
            order = 3,
            paramLabel = "L",
            description = "Search with the paper's pool size, from k up.")
    @Nullable
    Integer beam;

    @Option(names = "--exact", order = 4, description = "Scan every row.")
    boolean exact;

    @Option(
            names = "--like",
            order = 5,
            paramLabel = "ID",
            description = "In place of QUERIES: find this stored row's neighbours, itself left out. Repeatable.")
    List<String> like = new ArrayList<>();

    @Option(
            names = "--only",
            order = 6,
            paramLabel = "IDS",
            description = "Search only the rows named in this text file, one id or label a line.")
    @Nullable
    Path only;

    @Option(
            names = "--within",
            order = 7,
            paramLabel = "D",
            description = "Find every row at this distance or nearer; with -k, at most k of them.")
    @Nullable
    Float within;

    @Option(
            names = {"-o", "--output"},
            order = 8,
            paramLabel = "FILE",
            description = "Write the results here: .txt, .csv, .tsv, .jsonl, .parquet, .ivecs or .npy.")
    @Nullable
    Path output;

    @Option(
            names = "--output-format",
            order = 9,
            paramLabel = "NAME",
            description =
                    "table, csv, tsv, jsonl, parquet, ivecs or npy. Default: by the file's name, otherwise table.")
    @Nullable
    ResultFormat outputFormat;

    @Option(names = "--stats", order = 10, description = "Report hops and distance computations.")
    boolean stats;

    @Option(names = "--threads", order = 11, paramLabel = "T", description = "Threads to use. Default: all cores.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Option(
            names = "--memory",
            order = 12,
            paramLabel = "SIZE",
            description = "Read an index larger than this, such as 400M or 4G, only as searches need it. "
                    + "Default: the memory of the machine or its container.")
    @Nullable
    String memory;

    @Mixin
    WhereOption where = new WhereOption();

    @Mixin
    AttributeOptions attributes = new AttributeOptions();

    @Mixin
    InputOptions input = new InputOptions();

    private long answered;
    private long hops;
    private long distanceComputations;

    @Override
    void run(Terminal terminal) throws IOException {
        checkUsage();
        ResultFormat format = chooseFormat();
        attributes.checkUsage(format);
        try (NsgIndex index = openIndex();
                VectorReader reader = queryFile == null ? null : open(queryFile, index, terminal);
                OutputFile file = output == null ? null : OutputFile.create(output)) {
            if (queryFile != null && reader != null) {
                requireDimension(queryFile, reader.dimension(), index);
            }
            ResultColumns columns = attributes.columns(index);
            SearchOptions options = options(index, columns, terminal);
            // A bar would be drawn over results that go to the same terminal.
            try (Progress progress = file == null ? new Progress(null) : terminal.progress();
                    ResultWriter results = writer(index, format, columns, file, terminal)) {
                if (reader == null) {
                    answerStoredRows(index, options, results);
                } else {
                    answerQueries(index, options, reader, results, progress);
                }
                results.finish();
            }
            if (file != null) {
                file.publish();
            }
        }
        summarise(terminal);
    }

    private NsgIndex openIndex() throws IOException {
        return memory == null ? NsgIndex.open(folder) : NsgIndex.open(folder, ResourceOptions.parseSize(memory));
    }

    private VectorReader open(Path file, NsgIndex index, Terminal terminal) throws IOException {
        try {
            return VectorFiles.open(file, input.forQueries(index.metric()));
        } catch (BadInputException | UsageException unreadable) {
            if (input.format != null) {
                terminal.note("--format describes the query file; for the results, use --output-format.");
            }
            throw unreadable;
        }
    }

    private void checkUsage() throws IOException {
        UsageException.require(like.isEmpty() != (queryFile == null), "give either a QUERIES file or --like ID");
        UsageException.require(
                (recall == null ? 0 : 1) + (beam == null ? 0 : 1) + (exact ? 1 : 0) <= 1,
                "give only one of --recall, --beam and --exact");
        UsageException.require(threads >= 1 && threads <= 4096, "--threads must be from 1 to 4096, not " + threads);
        UsageException.checked(this::options);
        if (output != null) {
            UsageException.requireApart(output, folder, queryFile, only);
        }
    }

    private ResultFormat chooseFormat() {
        if (outputFormat != null) {
            UsageException.require(
                    !json || output != null || outputFormat == ResultFormat.JSONL,
                    "--json and --output-format ask for different things on standard output");
            return outputFormat;
        }
        if (output == null) {
            return json ? ResultFormat.JSONL : ResultFormat.TABLE;
        }
        return ResultFormat.ofFile(output)
                .orElseThrow(() -> new UsageException("cannot tell a format from the name " + output
                        + "; end it in .txt, .csv, .tsv, .jsonl, .parquet, .ivecs or .npy, or pass --output-format"));
    }

    private int neighbours() {
        if (k != null) {
            return k;
        }
        return within == null ? DEFAULT_K : Integer.MAX_VALUE;
    }

    private SearchOptions options() {
        SearchOptions options = SearchOptions.top(neighbours());
        options = within == null ? options : options.withMaxDistance(within);
        options = recall == null ? options : options.withRecall(recall);
        options = beam == null ? options : options.withBeam(beam);
        return exact ? options.withExact() : options;
    }

    /** Adds the options that depend on the index. */
    private SearchOptions options(NsgIndex index, ResultColumns columns, Terminal terminal) throws IOException {
        SearchOptions options = options().withKeys().withAttributes(columns.names());
        options = where.filter(index).map(options::withFilter).orElse(options);
        if (only != null) {
            options = options.withFilter(
                    IdSet.of(IdList.read(only, index, terminal).ids()));
        }
        return columns.groupBy() == null ? options : options.withGroups(columns.groupBy(), attributes.rowsInGroup());
    }

    /** The most neighbours that one query can get. */
    private long mostRows() {
        return (long) neighbours() * attributes.rowsInGroup();
    }

    private ResultWriter writer(
            NsgIndex index, ResultFormat format, ResultColumns columns, @Nullable OutputFile file, Terminal terminal)
            throws IOException {
        boolean labels = (format.isMatrix() || format == ResultFormat.PARQUET) && RowName.usesLabels(index);
        if (labels && format == ResultFormat.IVECS) {
            terminal.note("ivecs cannot hold labels, so it gives each row's number, in the order the rows were added");
        }
        int width = mostRows() >= Integer.MAX_VALUE ? 1 : (int) mostRows();
        return format.writer(file == null ? terminal.out() : file.stream(), columns, width, labels, stats);
    }

    private void answerStoredRows(NsgIndex index, SearchOptions options, ResultWriter results) throws IOException {
        List<RowName> rows = new ArrayList<>();
        for (String name : like) {
            rows.add(existingRow(index, name));
        }
        for (RowName row : rows) {
            results.write(answer(row, index.neighbours(row.id(), options)));
        }
    }

    private void answerQueries(
            NsgIndex index, SearchOptions options, VectorReader reader, ResultWriter results, Progress progress)
            throws IOException {
        long numbersInHit = attributes.showsAny() ? NUMBERS_IN_ATTRIBUTES : 1;
        long numbersPerQuery = index.dimension() + numbersInHit * Math.min(mostRows(), index.size());
        int batchSize = Math.max(threads, (int) Math.min(BATCH_QUERIES, BATCH_NUMBERS / numbersPerQuery));
        for (Queries batch = Queries.read(reader, 0, batchSize);
                batch.size() > 0;
                batch = Queries.read(reader, answered, batchSize)) {
            int query = 0;
            for (Hits hits : batch.search(index, 0, batch.size(), options, threads)) {
                results.write(answer(batch.name(query++), hits));
            }
            progress.progress("searching", answered, reader.rows().orElse(Progress.UNKNOWN_TOTAL));
        }
    }

    private Answer answer(RowName query, Hits hits) {
        List<Neighbour> found = new ArrayList<>(hits.size());
        for (int i = 0; i < hits.size(); i++) {
            found.add(new Neighbour(
                    new RowName(hits.id(i), hits.key(i).orElse(null)),
                    hits.distance(i),
                    attributes.showsAny() ? hits.attributes(i) : Map.of()));
        }
        answered++;
        hops += hits.hops();
        distanceComputations += hits.distanceComputations();
        return new Answer(query, found, hits.hops(), hits.distanceComputations());
    }

    private void summarise(Terminal terminal) throws IOException {
        double meanHops = (double) hops / answered;
        double meanComputations = (double) distanceComputations / answered;
        if (stats) {
            terminal.note(Text.count(answered, "query") + ": on average " + Text.decimal(meanHops, 1) + " hops and "
                    + Text.decimal(meanComputations, 1) + " distance computations");
        }
        if (json && output != null) {
            terminal.print(new JsonObject()
                    .with("output", output.toString())
                    .with("queries", answered)
                    .with("hops", meanHops)
                    .with("distance_computations", meanComputations)
                    .toJson());
        }
    }
}
