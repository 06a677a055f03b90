package io.github.nsg4j.cli;

import io.github.nsg4j.IndexInfo;
import io.github.nsg4j.NsgIndex;
import java.io.IOException;
import java.nio.file.Path;

/** The state of an index when a command has finished with it, and how long the command took. */
record Summary(Path index, IndexInfo info, double seconds) {
    static Summary of(Path index, long startNanos) throws IOException {
        try (NsgIndex opened = NsgIndex.open(index)) {
            return new Summary(index, opened.info(), (System.nanoTime() - startNanos) / 1e9);
        }
    }

    Fields fields() {
        return new IndexFacts(info).fields(index).with("seconds", seconds);
    }

    String text() {
        return Text.printable(index.toString()) + ": " + Text.count(info.rows(), "row") + " of dimension "
                + info.dimension() + ", " + Text.name(info.metric()) + ", " + Text.bytes(info.bytes()) + " in "
                + Text.count(info.segments().size(), "segment") + " (" + Text.decimal(seconds, 1) + " s)";
    }
}
