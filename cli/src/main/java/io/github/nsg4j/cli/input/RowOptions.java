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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of commands that store rows: how to read the files, what to keep, and where ids come from. */
public final class RowOptions {
    @Option(
            names = "--first-id",
            order = 900,
            paramLabel = "N",
            description = "Number the rows from N, in place of any id column.")
    @Nullable
    Long firstId;

    @Option(
            names = "--ids",
            order = 899,
            paramLabel = "FILE",
            description = "Take the rows' ids or labels from this file: one a line, or an npy list.")
    @Nullable
    Path ids;

    @Option(
            names = "--keep",
            order = 898,
            split = ",",
            paramLabel = "COLUMN",
            description = "Store these columns, or 'all', as attributes to filter by and show.")
    List<String> keep = new ArrayList<>();

    @Mixin
    public InputOptions input = new InputOptions();

    /** Takes null for the metric that the files state. */
    public VectorInput inspect(List<Path> files, @Nullable Metric metric) throws IOException {
        boolean column = input.idColumn != null && !ReadOptions.NO_IDS.equals(input.idColumn);
        UsageException.require(
                (firstId == null ? 0 : 1) + (ids == null ? 0 : 1) + (column ? 1 : 0) <= 1,
                "--first-id, --ids and --id-column each say where ids come from; give one");
        ReadOptions options = input.as(Role.BASE, firstId == null ? input.idColumn : ReadOptions.NO_IDS)
                .withMetric(metric)
                .withKeep(keep.stream().map(String::strip).toList());
        return ids == null ? VectorInput.of(files, options) : VectorInput.of(files, options, ids);
    }

    public static void noteOtherMetrics(VectorInput input, Metric used, Terminal terminal) {
        input.statedMetrics().stream()
                .filter(stated -> !stated.metric().equals(Optional.of(used)))
                .findFirst()
                .ifPresent(stated -> terminal.note(stated.file() + " is meant for "
                        + stated.metric().map(Text::name).orElse(stated.name()) + ", but the index uses "
                        + Text.name(used)));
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
        if (!keep.isEmpty()) {
            terminal.note(
                    loader.keptTypes().isEmpty()
                            ? "The files have no values to keep."
                            : loader.keptTypes().entrySet().stream()
                                    .map(kept -> kept.getKey() + " (" + Text.name(kept.getValue()) + ")")
                                    .collect(Collectors.joining(", ", "Keeping ", ".")));
        }
        return rows;
    }

    private static void announce(VectorInput files, long rows, long diskBytes, Terminal terminal) {
        terminal.note("Indexing " + Text.count(rows, "row") + " of dimension " + files.dimension()
                + "; this needs about " + Text.bytes(diskBytes) + " of disk.");
    }
}
