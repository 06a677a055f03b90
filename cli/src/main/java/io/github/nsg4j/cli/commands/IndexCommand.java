package io.github.nsg4j.cli.commands;

import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.cli.output.RowName;
import io.github.nsg4j.io.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.OptionalLong;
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

    final RowName existingRow(NsgIndex index, String name) throws IOException {
        OptionalLong id = RowName.find(index, name);
        if (id.isEmpty()) {
            throw new IOException(folder + " has no row " + BadInputException.quoted(name));
        }
        return RowName.of(index, id.getAsLong());
    }

    static void requireDimension(Path file, int found, NsgIndex index) throws BadInputException {
        if (found != index.dimension()) {
            throw new BadInputException(
                    file.toString(),
                    "row 0 has dimension " + found + ", but the index has dimension " + index.dimension()
                            + (index.metric() == Metric.HAMMING
                                    ? " (in bits: a uint8 or int8 value holds eight, and any other one)"
                                    : ""));
        }
    }
}
