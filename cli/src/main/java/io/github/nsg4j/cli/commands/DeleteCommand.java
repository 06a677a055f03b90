package io.github.nsg4j.cli.commands;

import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.cli.input.IdList;
import io.github.nsg4j.cli.input.ResourceOptions;
import io.github.nsg4j.cli.output.IndexSummary;
import io.github.nsg4j.cli.output.Terminal;
import io.github.nsg4j.cli.output.Text;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Delete rows from an index.")
final class DeleteCommand extends IndexCommand {
    @Parameters(index = "1", paramLabel = "IDS", description = "A text file with one id or label a line.")
    Path ids = Path.of("");

    @Mixin
    ResourceOptions resources = new ResourceOptions();

    private long missing;

    @Override
    void run(Terminal terminal) throws IOException {
        long start = System.nanoTime();
        long deleted = Transaction.run(folder, resources.checked(), terminal.progress(), terminal, writer -> {
            IdList list;
            try (NsgIndex index = NsgIndex.open(folder)) {
                list = IdList.read(ids, index, terminal);
            }
            missing = list.missing();
            for (long id : list.ids()) {
                writer.delete(id);
            }
            return list.ids().length;
        });
        IndexSummary summary = IndexSummary.of(folder, start);
        report(
                terminal,
                summary.fields().with("deleted", deleted).with("missing", missing),
                "Deleted " + Text.count(deleted, "row") + ". " + summary.text());
    }
}
