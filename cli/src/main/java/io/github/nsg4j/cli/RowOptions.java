package io.github.nsg4j.cli;

import io.github.nsg4j.cli.formats.ReadOptions;
import io.github.nsg4j.cli.formats.Role;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of commands that store rows: how to read the files, and where ids come from. */
final class RowOptions {
    @Option(
            names = "--first-id",
            order = 900,
            paramLabel = "N",
            description = "Number the rows from N, in place of any id column.")
    @Nullable
    Long firstId;

    @Mixin
    InputOptions input = new InputOptions();

    VectorInput inspect(List<Path> files) throws IOException {
        UsageException.require(
                firstId == null || input.idColumn == null || ReadOptions.NO_IDS.equals(input.idColumn),
                "--first-id and --id-column both say where ids come from; give one");
        return VectorInput.inspect(files, input.as(Role.BASE, firstId == null ? input.idColumn : ReadOptions.NO_IDS));
    }
}
