package io.github.nsg4j.cli.commands;

import io.github.nsg4j.IndexInfo;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.cli.output.IndexFacts;
import io.github.nsg4j.cli.output.Terminal;
import io.github.nsg4j.cli.output.Text;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(description = "Check an index's checksums and edges, and that every node can be reached.")
final class VerifyCommand extends IndexCommand {
    @Override
    void run(Terminal terminal) throws IOException {
        IndexInfo info;
        try (NsgIndex index = NsgIndex.open(folder)) {
            index.verify();
            info = index.info();
        }
        report(
                terminal,
                new IndexFacts(info).fields(folder).with("ok", true),
                Text.printable(folder.toString()) + ": ok, " + Text.count(info.rows(), "row") + " in "
                        + Text.count(info.segments().size(), "segment"));
    }
}
