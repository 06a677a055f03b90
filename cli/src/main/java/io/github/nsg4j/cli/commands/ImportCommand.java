package io.github.nsg4j.cli.commands;

import io.github.nsg4j.io.GraphFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Make an index from a graph of the reference NSG code, keeping every edge.")
final class ImportCommand extends CreateCommand {
    @Parameters(index = "0", paramLabel = "GRAPH.nsg", description = "The graph.")
    Path graph = Path.of("");

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "VECTORS",
            description = "The vectors it was built on, in the same order.")
    List<Path> vectors = new ArrayList<>();

    @Override
    List<Path> files() {
        return vectors;
    }

    @Override
    GivenGraph readGraph() throws IOException {
        return new GivenGraph(graph, GraphFiles.readNsg(graph), true);
    }
}
