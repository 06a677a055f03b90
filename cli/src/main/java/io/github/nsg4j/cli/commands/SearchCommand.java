package io.github.nsg4j.cli.commands;

import io.github.nsg4j.Hits;
import io.github.nsg4j.IdSet;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.cli.input.IdList;
import io.github.nsg4j.cli.input.InputOptions;
import io.github.nsg4j.cli.input.Queries;
import io.github.nsg4j.cli.output.Answer;
import io.github.nsg4j.cli.output.Answer.Neighbour;
import io.github.nsg4j.cli.output.JsonObject;
import io.github.nsg4j.cli.output.OutputFile;
import io.github.nsg4j.cli.output.Progress;
import io.github.nsg4j.cli.output.ResultFormat;
import io.github.nsg4j.cli.output.ResultWriter;
import io.github.nsg4j.cli.output.RowName;
import io.github.nsg4j.cli.output.Terminal;
import io.github.nsg4j.cli.output.Text;
import io.github.nsg4j.cli.process.UsageException;
import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.Role;
import io.github.nsg4j.io.VectorFiles;
import io.github.nsg4j.io.VectorReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Find the nearest rows to each query.")
final class SearchCommand extends IndexCommand {
    private static final int DEFAULT_K = 10;
    /** Up to this many graph searches end before the Vector API is compiled, so plain loops are quicker. */
    private static final int FEW_QUERIES = 32;
    /** These bound the heap that a batch takes. */
    private static final int BATCH_QUERIES = 4096;

    private static final int BATCH_NUMBERS = 1 << 20;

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
            description = "Write the results here: .txt, .csv, .tsv, .jsonl, .ivecs or .npy.")
    @Nullable
    Path output;

    @Option(
            names = "--output-format",
            order = 9,
            paramLabel = "NAME",
            description = "table, csv, tsv, jsonl, ivecs or npy. Default: by the file's name, otherwise table.")
    @Nullable
    ResultFormat outputFormat;

    @Option(names = "--stats", order = 10, description = "Report hops and distance computations.")
    boolean stats;

    @Option(names = "--threads", order = 11, paramLabel = "T", description = "Threads to use. Default: all cores.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Mixin
    InputOptions input = new InputOptions();

    private long answered;
    private long hops;
    private long distanceComputations;

    @Override
    void run(Terminal terminal) throws IOException {
        checkUsage();
        ResultFormat format = chooseFormat();
        try (VectorReader reader = queryFile == null ? null : open(queryFile, terminal)) {
            Queries first = reader == null ? new Queries() : Queries.read(reader, 0, FEW_QUERIES + 1);
            chooseKernel(first.size() + like.size());
            try (NsgIndex index = NsgIndex.open(folder);
                    OutputFile file = output == null ? null : OutputFile.create(output)) {
                if (queryFile != null && reader != null) {
                    requireDimension(queryFile, reader.dimension(), index);
                }
                addStoredRows(index, first);
                writeResults(index, first, reader, format, file == null ? terminal.out() : file.stream(), terminal);
                if (file != null) {
                    file.publish();
                }
            }
        }
        summarise(terminal);
    }

    private VectorReader open(Path file, Terminal terminal) throws IOException {
        try {
            return VectorFiles.open(file, input.as(Role.QUERIES));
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
        UsageException.checked(() -> options(0));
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
                        + "; end it in .txt, .csv, .tsv, .jsonl, .ivecs or .npy, or pass --output-format"));
    }

    private void chooseKernel(int queries) {
        boolean mayScan = exact || only != null || within != null || neighbours() > 1000;
        if (ownsJvm && queries <= (mayScan ? 1 : FEW_QUERIES)) {
            System.getProperties().putIfAbsent("nsg4j.kernels", "scalar");
        }
    }

    private int neighbours() {
        if (k != null) {
            return k;
        }
        return within == null ? DEFAULT_K : Integer.MAX_VALUE;
    }

    /** The options, with room for {@code extra} results that will be dropped. */
    private SearchOptions options(int extra) {
        int wanted = (int) Math.min(Integer.MAX_VALUE, (long) neighbours() + extra);
        SearchOptions options = SearchOptions.top(wanted);
        options = within == null ? options : options.withMaxDistance(within);
        options = recall == null ? options : options.withRecall(recall);
        options = beam == null ? options : options.withBeam(beam == neighbours() ? wanted : beam);
        return exact ? options.withExact() : options;
    }

    private void addStoredRows(NsgIndex index, Queries queries) throws IOException {
        for (String name : like) {
            OptionalLong id = RowName.find(index, name);
            if (id.isEmpty()) {
                throw new IOException(folder + " has no row " + BadInputException.quoted(name));
            }
            queries.add(index.vector(id.getAsLong()), RowName.of(index, id.getAsLong()), "row " + name);
        }
    }

    private void writeResults(
            NsgIndex index,
            Queries first,
            @Nullable VectorReader reader,
            ResultFormat format,
            OutputStream out,
            Terminal terminal)
            throws IOException {
        SearchOptions options = options(like.isEmpty() ? 0 : 1);
        if (only != null) {
            options = options.withFilter(
                    IdSet.of(IdList.read(only, index, terminal).ids()));
        }
        boolean labels = (format == ResultFormat.NPY || format == ResultFormat.IVECS) && RowName.usesLabels(index);
        if (labels && format == ResultFormat.IVECS) {
            terminal.note("ivecs cannot hold labels, so it gives each row's number, in the order the rows were added");
        }
        long numbersPerQuery = index.dimension() + Math.min(options.k(), index.size());
        int batchSize = Math.max(threads, (int) Math.min(BATCH_QUERIES, BATCH_NUMBERS / numbersPerQuery));
        long total = reader == null ? first.size() : reader.rows().orElse(Progress.UNKNOWN_TOTAL);
        int width = neighbours() == Integer.MAX_VALUE ? 1 : neighbours();
        // A bar would be drawn over results that go to the same terminal.
        try (Progress progress = output == null ? new Progress(null) : terminal.progress();
                ResultWriter results = format.writer(out, width, labels, stats)) {
            for (Queries batch = first; batch.size() > 0; ) {
                for (int from = 0; from < batch.size(); from += batchSize) {
                    int query = from;
                    for (Hits hits :
                            batch.search(index, from, Math.min(batch.size(), from + batchSize), options, threads)) {
                        results.write(answer(index, batch.name(query++), hits));
                    }
                    progress.progress("searching", answered, total);
                }
                batch = reader == null ? new Queries() : Queries.read(reader, answered, batchSize);
            }
            results.finish();
        }
    }

    private Answer answer(NsgIndex index, RowName query, Hits hits) {
        List<Neighbour> found = new ArrayList<>(hits.size());
        for (int i = 0; i < hits.size() && found.size() < neighbours(); i++) {
            if (like.isEmpty() || hits.id(i) != query.id()) {
                found.add(new Neighbour(RowName.of(index, hits.id(i)), hits.distance(i)));
            }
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
