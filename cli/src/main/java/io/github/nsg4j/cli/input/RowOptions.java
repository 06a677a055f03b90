package io.github.nsg4j.cli.input;

import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.cli.output.Terminal;
import io.github.nsg4j.cli.output.Text;
import io.github.nsg4j.cli.process.UsageException;
import io.github.nsg4j.io.ReadOptions;
import io.github.nsg4j.io.Role;
import io.github.nsg4j.io.RowLoader;
import io.github.nsg4j.io.VectorInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of commands that store rows: how to read the files, and where ids come from. */
public final class RowOptions {
    @Option(
            names = "--first-id",
            order = 900,
            paramLabel = "N",
            description = "Number the rows from N, in place of any id column.")
    @Nullable
    Long firstId;

    @Mixin
    public InputOptions input = new InputOptions();

    public VectorInput inspect(List<Path> files) throws IOException {
        UsageException.require(
                firstId == null || input.idColumn == null || ReadOptions.NO_IDS.equals(input.idColumn),
                "--first-id and --id-column both say where ids come from; give one");
        return VectorInput.of(files, input.as(Role.BASE, firstId == null ? input.idColumn : ReadOptions.NO_IDS));
    }

    public static void noteOtherMetrics(VectorInput input, Metric used, Terminal terminal) {
        input.statedMetrics().forEach((metric, file) -> {
            if (metric != used) {
                terminal.note(file + " is meant for " + Text.name(metric) + ", but the index uses " + Text.name(used));
            }
        });
    }

    /** Adds the rows and returns how many. It says how much disk they need as soon as their number is known. */
    public long load(VectorInput files, RowLoader loader, RowLoader.Naming naming, NsgWriter writer, Terminal terminal)
            throws IOException {
        OptionalLong stated = files.rows();
        if (stated.isPresent()) {
            announce(files, stated.getAsLong(), writer.reserve(stated.getAsLong()), terminal);
        }
        long rows = loader.load(naming, firstId);
        if (stated.isEmpty()) {
            announce(files, rows, writer.reserve(0), terminal);
        }
        return rows;
    }

    private static void announce(VectorInput files, long rows, long diskBytes, Terminal terminal) {
        terminal.note("Indexing " + Text.count(rows, "row") + " of dimension " + files.dimension()
                + "; this needs about " + Text.bytes(diskBytes) + " of disk.");
    }
}
