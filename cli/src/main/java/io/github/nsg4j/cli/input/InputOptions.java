package io.github.nsg4j.cli.input;

import io.github.nsg4j.Metric;
import io.github.nsg4j.cli.process.UsageException;
import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.ReadOptions;
import io.github.nsg4j.io.Role;
import io.github.nsg4j.io.VectorFiles;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read a vector file. */
public final class InputOptions {
    @Option(
            names = "--format",
            order = 901,
            paramLabel = "NAME",
            description = "The vector file's format, where its name does not tell.")
    public @Nullable String format;

    @Option(
            names = "--vector-column",
            order = 902,
            paramLabel = "NAME",
            description = "The column, field or array that holds the vectors.")
    @Nullable
    String vectorColumn;

    @Option(
            names = "--id-column",
            order = 903,
            paramLabel = "NAME",
            description = "The column that holds ids or labels, or 'none'.")
    @Nullable
    String idColumn;

    @Option(
            names = "--header",
            order = 904,
            paramLabel = "yes|no",
            description = "Whether a text file's first row names its columns, where that is unclear.")
    @Nullable
    String header;

    public ReadOptions forQueries(Metric metric) {
        return as(Role.QUERIES, idColumn).withMetric(metric);
    }

    ReadOptions as(Role role, @Nullable String ids) {
        UsageException.require(header == null || header.matches("(?i)yes|no"), "--header takes yes or no");
        String name = format == null ? null : format.toLowerCase(Locale.ROOT);
        if (name != null && !VectorFiles.formats().contains(name)) {
            throw new UsageException("--format names the input's format, one of "
                    + String.join(", ", VectorFiles.formats()) + "; not " + BadInputException.quoted(name));
        }
        return ReadOptions.of(role)
                .withFormat(name)
                .withVectorColumn(vectorColumn)
                .withIdColumn(ids)
                .withHeader(header == null ? null : header.equalsIgnoreCase("yes"));
    }
}
