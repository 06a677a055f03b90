package io.github.nsg4j.cli;

import io.github.nsg4j.IndexInfo;
import io.github.nsg4j.IndexInfo.Segment;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;

@Command(description = "Describe an index and its segments.")
final class InfoCommand extends IndexCommand {
    @Override
    void run(Terminal terminal) throws IOException {
        try (NsgIndex index = NsgIndex.open(folder)) {
            IndexInfo info = index.info();
            report(terminal, fields(folder, info), overview(info) + segments(info));
        }
    }

    static Fields fields(Path folder, IndexInfo info) {
        return new Fields()
                .with("index", folder.toString())
                .with("rows", info.rows())
                .with("dimension", info.dimension())
                .with("metric", Text.name(info.metric()))
                .with("bytes", info.bytes())
                .with("average_degree", averageDegree(info))
                .with("max_degree", maxDegree(info))
                .with("kernel", info.kernel())
                .with(
                        "segments",
                        info.segments().stream().map(InfoCommand::fields).toList());
    }

    private static Fields fields(Segment segment) {
        return new Fields()
                .with("file", segment.file())
                .with("rows", segment.rows())
                .with("deleted", segment.deleted())
                .with("bytes", segment.bytes())
                .with("edge_bytes", segment.edgeBytes())
                .with("scorer", segment.scorer())
                .with("average_degree", segment.averageDegree())
                .with("max_degree", segment.maxDegree())
                .with("graph_recall", segment.graphRecall())
                .with("default_search", defaultSearch(segment));
    }

    /** Over the rows that are in a graph. */
    static double averageDegree(IndexInfo info) {
        double edges = 0;
        long nodes = 0;
        for (Segment segment : info.segments()) {
            edges += segment.averageDegree() * segment.rows();
            nodes += segment.maxDegree() > 0 ? segment.rows() : 0;
        }
        return nodes == 0 ? 0 : edges / nodes;
    }

    static int maxDegree(IndexInfo info) {
        return info.segments().stream().mapToInt(Segment::maxDegree).max().orElse(0);
    }

    private static String defaultSearch(Segment segment) {
        boolean walks = segment.maxDegree() > 0
                && segment.graphRecall() >= SearchOptions.top(1).recall();
        return walks ? "graph" : "scan";
    }

    private static String overview(IndexInfo info) {
        return new Table("ll")
                .row("rows", Text.count(info.rows()))
                .row("dimension", Integer.toString(info.dimension()))
                .row("metric", Text.name(info.metric()))
                .row("bytes", Text.count(info.bytes()) + " (" + Text.bytes(info.bytes()) + ")")
                .row("average degree", Text.decimal(averageDegree(info), 1))
                .row("maximum degree", Integer.toString(maxDegree(info)))
                .row("kernel", info.kernel())
                .row("segments", Integer.toString(info.segments().size()))
                .take();
    }

    private static String segments(IndexInfo info) {
        Table table = new Table("lrrrrlrrl")
                .row("segment", "rows", "deleted", "size", "edges", "scorer", "degree", "graph recall", "search");
        for (Segment segment : info.segments()) {
            boolean hasGraph = segment.maxDegree() > 0;
            table.row(
                    segment.file(),
                    Text.count(segment.rows()),
                    Text.count(segment.deleted()),
                    Text.bytes(segment.bytes()),
                    hasGraph ? Text.bytes(segment.edgeBytes()) : "-",
                    segment.scorer(),
                    hasGraph ? Text.decimal(segment.averageDegree(), 1) + "/" + segment.maxDegree() : "-",
                    hasGraph ? Text.decimal(segment.graphRecall(), 4) : "-",
                    defaultSearch(segment));
        }
        return info.segments().isEmpty() ? "" : "\n\n" + table.take();
    }
}
