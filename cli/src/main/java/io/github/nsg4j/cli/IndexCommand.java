package io.github.nsg4j.cli;

import java.nio.file.Path;
import picocli.CommandLine.Parameters;

/** A command whose first argument is an existing index. */
abstract class IndexCommand extends NsgCommand {
    @Parameters(index = "0", paramLabel = "INDEX", description = "The index's folder.")
    Path folder = Path.of("");
}
