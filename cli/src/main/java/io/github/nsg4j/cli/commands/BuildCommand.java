package io.github.nsg4j.cli.commands;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.cli.process.UsageException;
import io.github.nsg4j.io.GraphFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Build an index from vector files.")
final class BuildCommand extends CreateCommand {
    @Parameters(arity = "1..*", paramLabel = "VECTORS", description = "Vector files or folders of them, read in order.")
    List<Path> vectors = new ArrayList<>();

    @Option(
            names = "--degree",
            order = 6,
            paramLabel = "M",
            description = "The most edges a node, the paper's R: 2 to 1024. Default: 32.")
    @Nullable
    Integer degree;

    @Option(names = "--strict", order = 103, description = "Keep the strict MRNG rule: leave spare edge slots empty.")
    boolean strict;

    @Option(names = "--knn", order = 104, paramLabel = "K", description = "The kNN graph's degree, the paper's K.")
    @Nullable
    Integer knn;

    @Option(
            names = "--build-beam",
            order = 105,
            paramLabel = "L",
            description = "The beam of the search for each node's candidates, the paper's L.")
    @Nullable
    Integer buildBeam;

    @Option(
            names = "--candidates",
            order = 106,
            paramLabel = "C",
            description = "The most candidates given to the MRNG rule, the paper's C.")
    @Nullable
    Integer candidates;

    @Option(
            names = "--knn-graph",
            order = 107,
            paramLabel = "FILE",
            description = "Start from this kNN graph, in the reference implementation's format.")
    @Nullable
    Path knnGraph;

    @Override
    List<Path> files() {
        return vectors;
    }

    @Override
    @Nullable
    GivenGraph readGraph() throws IOException {
        return knnGraph == null ? null : new GivenGraph(knnGraph, GraphFiles.readKnn(knnGraph), false);
    }

    @Override
    BuildOptions adjust(BuildOptions options) {
        return options.withDegree(positive("--degree", degree))
                .withRelaxedRule(!strict)
                .withKnn(positive("--knn", knn))
                .withBuildBeam(positive("--build-beam", buildBeam))
                .withCandidates(positive("--candidates", candidates));
    }

    /** The engine reads 0 as "the default", which is not what someone who types 0 means. */
    private static int positive(String option, @Nullable Integer value) {
        UsageException.require(value == null || value > 0, option + " must be positive, not " + value);
        return value == null ? 0 : value;
    }
}
