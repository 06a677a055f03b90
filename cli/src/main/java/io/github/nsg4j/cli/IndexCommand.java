package io.github.nsg4j.cli;

import io.github.nsg4j.NsgIndex;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Parameters;

/** A command whose first argument is an existing index. */
abstract class IndexCommand extends NsgCommand {
    @Parameters(index = "0", paramLabel = "INDEX", description = "The index's folder.")
    Path folder = Path.of("");

    final void requireRows(NsgIndex index) throws IOException {
        if (index.size() == 0) {
            throw new IOException(folder + " has no rows");
        }
    }
}
