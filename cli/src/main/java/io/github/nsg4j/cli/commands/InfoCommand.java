package io.github.nsg4j.cli.commands;

import io.github.nsg4j.IndexInfo;
import io.github.nsg4j.IndexInfo.Segment;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.cli.output.IndexFacts;
import io.github.nsg4j.cli.output.Table;
import io.github.nsg4j.cli.output.Terminal;
import io.github.nsg4j.cli.output.Text;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(description = "Describe an index and its segments.")
final class InfoCommand extends IndexCommand {
    @Override
    void run(Terminal terminal) throws IOException {
        try (NsgIndex index = NsgIndex.open(folder)) {
            IndexFacts facts = new IndexFacts(index.info());
            Map<String, String> types = new LinkedHashMap<>();
            index.attributeTypes().forEach((name, type) -> types.put(name, Text.name(type)));
            report(
                    terminal,
                    facts.fields(folder).with("attributes", types),
                    overview(facts) + attributes(types) + segments(facts.info()));
        }
    }

    private static String overview(IndexFacts facts) {
        IndexInfo info = facts.info();
        return new Table("ll")
                .row("rows", Text.count(info.rows()))
                .row("dimension", Integer.toString(info.dimension()))
                .row("metric", Text.name(info.metric()))
                .row("bytes", size(info.bytes()))
                .row("resident bytes", size(info.residentBytes()))
                .row("average degree", Text.decimal(facts.averageDegree(), 1))
                .row("maximum degree", Integer.toString(facts.maxDegree()))
                .row("kernel", info.kernel())
                .row("segments", Integer.toString(info.segments().size()))
                .take();
    }

    private static String size(long bytes) {
        return Text.count(bytes) + " (" + Text.bytes(bytes) + ")";
    }

    private static String attributes(Map<String, String> types) {
        Table table = new Table("ll").row("attribute", "type");
        types.forEach(table::row);
        return types.isEmpty() ? "" : "\n\n" + table.take();
    }

    private static String segments(IndexInfo info) {
        Table table = new Table("lrrrrrlrrl")
                .row(
                        "segment",
                        "rows",
                        "deleted",
                        "size",
                        "resident",
                        "edges",
                        "scorer",
                        "degree",
                        "graph recall",
                        "search");
        for (Segment segment : info.segments()) {
            boolean hasGraph = IndexFacts.hasGraph(segment);
            table.row(
                    segment.file(),
                    Text.count(segment.rows()),
                    Text.count(segment.deleted()),
                    Text.bytes(segment.bytes()),
                    Text.bytes(segment.residentBytes()),
                    hasGraph ? Text.bytes(segment.edgeBytes()) : "-",
                    segment.scorer(),
                    hasGraph ? Text.decimal(segment.averageDegree(), 1) + "/" + segment.maxDegree() : "-",
                    hasGraph ? Text.decimal(segment.graphRecall(), 4) : "-",
                    IndexFacts.defaultSearch(segment));
        }
        return info.segments().isEmpty() ? "" : "\n\n" + table.take();
    }
}
