package io.github.nsg4j.cli;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Rebuild an index as a single graph, without its deleted rows.")
final class CompactCommand extends IndexCommand {
    @Mixin
    ResourceOptions resources = new ResourceOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        long start = System.nanoTime();
        Transaction.run(folder, resources, terminal.progress(), writer -> {
            writer.compact();
            return 0;
        });
        Summary summary = Summary.of(folder, start);
        report(terminal, summary.fields(), "Compacted " + summary.text());
    }
}
