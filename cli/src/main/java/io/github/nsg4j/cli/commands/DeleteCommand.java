package io.github.nsg4j.cli.commands;

import io.github.nsg4j.Filter;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.cli.input.IdList;
import io.github.nsg4j.cli.input.ResourceOptions;
import io.github.nsg4j.cli.input.WhereOption;
import io.github.nsg4j.cli.output.IndexSummary;
import io.github.nsg4j.cli.output.Terminal;
import io.github.nsg4j.cli.output.Text;
import io.github.nsg4j.cli.process.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Delete rows from an index.")
final class DeleteCommand extends IndexCommand {
    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "IDS",
            description = "A text file with one id or label a line, unless --where picks the rows.")
    @Nullable
    Path ids;

    @Mixin
    WhereOption where = new WhereOption();

    @Mixin
    ResourceOptions resources = new ResourceOptions();

    private long missing;

    @Override
    void run(Terminal terminal) throws IOException {
        long start = System.nanoTime();
        UsageException.require(where.isGiven() == (ids == null), "give either a file of IDS or --where EXPRESSION");
        long deleted = Transaction.run(folder, resources.checked(), terminal.progress(), terminal, writer -> {
            try (NsgIndex index = NsgIndex.open(folder)) {
                if (ids != null) {
                    return delete(IdList.read(ids, index, terminal), writer);
                }
                Filter filter = where.filter(index).orElseThrow();
                writer.delete(filter);
                return index.count(filter);
            }
        });
        IndexSummary summary = IndexSummary.of(folder, start);
        report(
                terminal,
                summary.fields().with("deleted", deleted).with("missing", missing),
                "Deleted " + Text.count(deleted, "row") + ". " + summary.text());
    }

    private long delete(IdList list, NsgWriter writer) throws IOException {
        missing = list.missing();
        for (long id : list.ids()) {
            writer.delete(id);
        }
        return list.ids().length;
    }
}
