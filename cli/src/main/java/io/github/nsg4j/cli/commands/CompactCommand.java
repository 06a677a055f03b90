package io.github.nsg4j.cli.commands;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.cli.input.ResourceOptions;
import io.github.nsg4j.cli.output.IndexSummary;
import io.github.nsg4j.cli.output.Terminal;
import java.io.IOException;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Rebuild an index as a single graph, without its deleted rows.")
final class CompactCommand extends IndexCommand {
    @Mixin
    ResourceOptions resources = new ResourceOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        long start = System.nanoTime();
        UnaryOperator<BuildOptions> given = resources.checked();
        // The stored budget is what split the index, and the user now asks for it whole.
        UnaryOperator<BuildOptions> adjust = stored ->
                given.apply(stored.withMemory(BuildOptions.of(stored.metric()).memory()));
        Transaction.run(folder, adjust, terminal.progress(), terminal, writer -> {
            writer.compact();
            return 0;
        });
        IndexSummary summary = IndexSummary.of(folder, start);
        report(terminal, summary.fields(), "Compacted " + summary.text());
    }
}
