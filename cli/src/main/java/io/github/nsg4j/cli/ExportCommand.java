package io.github.nsg4j.cli;

import io.github.nsg4j.Graph;
import io.github.nsg4j.IndexInfo;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.cli.formats.GraphFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Write an index's graph for the reference NSG code. Nodes are in id order.")
final class ExportCommand extends IndexCommand {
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
            IndexInfo info = index.info();
            if (info.rows() == 0) {
                throw new IOException(folder + " has no rows");
            }
            if (info.segments().size() != 1 || info.segments().getFirst().deleted() > 0) {
                throw new IOException(folder + " has several segments or deleted rows; run 'nsg compact' first");
            }
            Graph graph = index.graph();
            GraphFiles.writeNsg(graph, target);
            report(
                    terminal,
                    new Fields()
                            .with("output", output.toString())
                            .with("nodes", graph.nodes())
                            .with("navigating_node", graph.navigatingNode()),
                    "Wrote " + Text.count(graph.nodes(), "node") + " to " + Text.printable(output.toString()));
        }
    }
}
