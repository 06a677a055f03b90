package io.github.nsg4j.cli.input;

import io.github.nsg4j.Filter;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.cli.process.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The option that picks rows by their attributes. */
public final class WhereOption {
    @Option(
            names = "--where",
            order = 20,
            paramLabel = "EXPRESSION",
            description = "Only the rows that pass, as in \"part = 'verb' AND topic IN (5, 20)\". Repeatable.")
    List<String> expressions = new ArrayList<>();

    public boolean isGiven() {
        return !expressions.isEmpty();
    }

    /** Returns what every expression passes, having checked their names and types against the index. */
    public Optional<Filter> filter(NsgIndex index) {
        try {
            Optional<Filter> filter = expressions.stream().map(Filter::parse).reduce(Filter::and);
            filter.ifPresent(index::count);
            return filter;
        } catch (IllegalArgumentException mistake) {
            throw new UsageException("--where: " + mistake.getMessage());
        }
    }
}
