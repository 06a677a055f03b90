package io.github.nsg4j.cli.input;

import io.github.nsg4j.AttributeType;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.cli.output.ResultColumns;
import io.github.nsg4j.cli.output.ResultFormat;
import io.github.nsg4j.cli.output.Text;
import io.github.nsg4j.cli.process.UsageException;
import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.ReadOptions;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that show the attributes of a search's results, and group by them. */
public final class AttributeOptions {
    @Option(
            names = "--show",
            order = 21,
            split = ",",
            paramLabel = "COLUMN",
            description = "Print these attributes of each neighbour, or 'all'.")
    List<String> show = new ArrayList<>();

    @Option(
            names = "--group-by",
            order = 22,
            paramLabel = "COLUMN",
            description = "Find the k best values of this attribute, with the best rows of each.")
    @Nullable
    String groupBy;

    @Option(names = "--group-size", order = 23, paramLabel = "N", description = "Rows for each group. Default: 1.")
    @Nullable
    Integer groupSize;

    public void checkUsage(ResultFormat format) {
        UsageException.require(groupSize == null || groupBy != null, "--group-size needs --group-by");
        UsageException.require(rowsInGroup() > 0, "--group-size must be positive, not " + groupSize);
        UsageException.require(
                show.isEmpty() || !format.isMatrix(),
                Text.name(format) + " holds only ids; for --show, write CSV or JSON Lines");
    }

    public boolean showsAny() {
        return !show.isEmpty() || groupBy != null;
    }

    public int rowsInGroup() {
        return groupSize == null ? 1 : groupSize;
    }

    /** Returns the columns that results gain, having checked their names against the index. */
    public ResultColumns columns(NsgIndex index) {
        Map<String, AttributeType> types = index.attributeTypes();
        Set<String> shown = new LinkedHashSet<>();
        for (String name : show) {
            shown.addAll(name.equals(ReadOptions.ALL) ? types.keySet() : List.of(known("--show", name.strip(), types)));
        }
        if (groupBy != null) {
            UsageException.require(
                    !Objects.requireNonNull(types.get(known("--group-by", groupBy, types)))
                            .isList(),
                    "--group-by: " + groupBy + " holds lists, and a row can be in only one group");
        }
        return new ResultColumns(List.copyOf(shown), groupBy, types);
    }

    private static String known(String option, String name, Map<String, AttributeType> types) {
        UsageException.require(
                types.containsKey(name),
                option + ": the index has no attribute " + BadInputException.quoted(name)
                        + (types.isEmpty()
                                ? ", nor any other; build it with --keep"
                                : "; it has " + String.join(", ", types.keySet())));
        return name;
    }
}
