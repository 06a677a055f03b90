package io.github.nsg4j.cli.output;

import io.github.nsg4j.IndexInfo;
import io.github.nsg4j.IndexInfo.Segment;
import java.nio.file.Path;

/** What commands work out from an index's description, and the JSON fields that all of them give it. */
public record IndexFacts(IndexInfo info) {
    public static boolean hasGraph(Segment segment) {
        return segment.maxDegree() > 0;
    }

    public static String defaultSearch(Segment segment) {
        return hasGraph(segment) && segment.graphRecall() > 0 ? "graph" : "scan";
    }

    public boolean hasAnyGraph() {
        return info.segments().stream().anyMatch(IndexFacts::hasGraph);
    }

    /** Over the rows that are in a graph. */
    public double averageDegree() {
        double edges = 0;
        long nodes = 0;
        for (Segment segment : info.segments()) {
            edges += segment.averageDegree() * segment.rows();
            nodes += hasGraph(segment) ? segment.rows() : 0;
        }
        return nodes == 0 ? 0 : edges / nodes;
    }

    public int maxDegree() {
        return info.segments().stream().mapToInt(Segment::maxDegree).max().orElse(0);
    }

    public JsonObject fields(Path folder) {
        return new JsonObject()
                .with("index", folder.toString())
                .with("rows", info.rows())
                .with("dimension", info.dimension())
                .with("metric", Text.name(info.metric()))
                .with("bytes", info.bytes())
                .with("resident_bytes", info.residentBytes())
                .with("average_degree", averageDegree())
                .with("max_degree", maxDegree())
                .with("kernel", info.kernel())
                .with(
                        "segments",
                        info.segments().stream().map(IndexFacts::segmentFields).toList());
    }

    private static JsonObject segmentFields(Segment segment) {
        return new JsonObject()
                .with("file", segment.file())
                .with("rows", segment.rows())
                .with("deleted", segment.deleted())
                .with("bytes", segment.bytes())
                .with("resident_bytes", segment.residentBytes())
                .with("edge_bytes", segment.edgeBytes())
                .with("scorer", segment.scorer())
                .with("average_degree", segment.averageDegree())
                .with("max_degree", segment.maxDegree())
                .with("graph_recall", segment.graphRecall())
                .with("default_search", defaultSearch(segment));
    }
}
