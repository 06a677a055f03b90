package io.github.nsg4j.cli.commands;

import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.cli.output.IndexSummary;
import io.github.nsg4j.cli.output.Terminal;
import io.github.nsg4j.cli.process.Cancellation;
import io.github.nsg4j.cli.process.NewFolders;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Copy an index's present commit to a new folder, while writers and searches carry on.")
final class BackupCommand extends IndexCommand {
    @Parameters(index = "1", paramLabel = "FOLDER", description = "Where to put the copy. It must hold no index.")
    Path target = Path.of("");

    @Override
    void run(Terminal terminal) throws IOException {
        long start = System.nanoTime();
        try (NsgIndex index = NsgIndex.open(folder);
                Cancellation _ = new Cancellation();
                NewFolders _ = NewFolders.create(target)) {
            index.backUp(target);
        }
        IndexSummary summary = IndexSummary.of(target, start);
        report(terminal, summary.fields(), "Copied to " + summary.text());
    }
}
