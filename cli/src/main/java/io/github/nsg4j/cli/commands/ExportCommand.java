package io.github.nsg4j.cli.commands;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Graph;
import io.github.nsg4j.Hits;
import io.github.nsg4j.IndexInfo;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.cli.output.IndexFacts;
import io.github.nsg4j.cli.output.JsonObject;
import io.github.nsg4j.cli.output.OutputFile;
import io.github.nsg4j.cli.output.Terminal;
import io.github.nsg4j.cli.output.Text;
import io.github.nsg4j.cli.process.Cancellation;
import io.github.nsg4j.cli.process.TemporaryFolder;
import io.github.nsg4j.cli.process.UsageException;
import io.github.nsg4j.io.GraphFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Write an index's graph for the reference NSG code. Nodes are in id order.")
final class ExportCommand extends IndexCommand {
    private static final int KNN = 32;

    @Option(
            names = {"-o", "--output"},
            order = 1,
            required = true,
            paramLabel = "GRAPH.nsg",
            description = "The file to write.")
    Path output = Path.of("");

    @Override
    void run(Terminal terminal) throws IOException {
        UsageException.requireApart(output, folder);
        UsageException.require(!Files.exists(output) || Files.isRegularFile(output), output + " is not a regular file");
        Path target = OutputFile.target(output);
        try (Cancellation _ = new Cancellation();
                NsgIndex index = NsgIndex.open(folder)) {
            requireRows(index);
            IndexInfo info = index.info();
            if (info.segments().size() != 1 || info.segments().getFirst().deleted() > 0) {
                throw new IOException(folder + " has several segments or deleted rows; run 'nsg compact' first");
            }
            if (IndexFacts.hasGraph(info.segments().getFirst())) {
                write(index.graph(), target, terminal);
            } else {
                buildAndWrite(index, target, terminal);
            }
        }
    }

    /** A small segment is scanned and stores no graph. Given a kNN graph, the engine builds one at any size. */
    private void buildAndWrite(NsgIndex small, Path target, Terminal terminal) throws IOException {
        long[] ids = small.ids().toArray();
        try (TemporaryFolder temporary = new TemporaryFolder()) {
            BuildOptions options = BuildOptions.of(small.metric());
            Transaction.run(NsgWriter.create(temporary.path(), small.dimension(), options), writer -> {
                int[][] nearest = new int[ids.length][];
                for (int node = 0; node < ids.length; node++) {
                    float[] vector = small.vector(ids[node]);
                    writer.add(node, vector);
                    Hits hits = small.search(vector, SearchOptions.top(KNN).withExact());
                    nearest[node] = new int[hits.size()];
                    Arrays.setAll(nearest[node], i -> Arrays.binarySearch(ids, hits.id(i)));
                }
                writer.useKnnGraph(new KnnGraph(List.of(nearest)));
                return ids.length;
            });
            try (NsgIndex built = NsgIndex.open(temporary.path())) {
                write(built.graph(), target, terminal);
            }
        }
    }

    private void write(Graph graph, Path target, Terminal terminal) throws IOException {
        try (OutputFile file = OutputFile.create(target)) {
            GraphFiles.writeNsg(graph, file.stream());
            file.sync();
            Cancellation.check();
            file.publish();
        }
        report(
                terminal,
                new JsonObject()
                        .with("output", output.toString())
                        .with("nodes", graph.nodes())
                        .with("navigating_node", graph.navigatingNode()),
                "Wrote " + Text.count(graph.nodes(), "node") + " to " + Text.printable(output.toString()));
    }

    private record KnnGraph(List<int[]> lists) implements Graph {
        @Override
        public int nodes() {
            return lists.size();
        }

        @Override
        public int navigatingNode() {
            return 0;
        }

        @Override
        public int[] neighbours(int node) {
            return lists.get(node);
        }
    }
}
