package io.github.nsg4j.cli.output;

import io.github.nsg4j.IndexInfo;
import io.github.nsg4j.NsgIndex;
import java.io.IOException;
import java.nio.file.Path;

/** The state of an index when a command has finished with it, and how long the command took. */
public record IndexSummary(Path index, IndexInfo info, double seconds) {
    public static IndexSummary of(Path index, long startNanos) throws IOException {
        try (NsgIndex opened = NsgIndex.open(index)) {
            return new IndexSummary(index, opened.info(), (System.nanoTime() - startNanos) / 1e9);
        }
    }

    public JsonObject fields() {
        return new IndexFacts(info).fields(index).with("seconds", seconds);
    }

    public String text() {
        return Text.printable(index.toString()) + ": " + Text.count(info.rows(), "row") + " of dimension "
                + info.dimension() + ", " + Text.name(info.metric()) + ", " + Text.bytes(info.bytes()) + " in "
                + Text.count(info.segments().size(), "segment") + " (" + Text.decimal(seconds, 1) + " s)";
    }
}
