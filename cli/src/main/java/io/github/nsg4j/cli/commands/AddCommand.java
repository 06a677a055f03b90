package io.github.nsg4j.cli.commands;

import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.cli.input.ResourceOptions;
import io.github.nsg4j.cli.input.RowOptions;
import io.github.nsg4j.cli.output.IndexSummary;
import io.github.nsg4j.cli.output.Progress;
import io.github.nsg4j.cli.output.RowName;
import io.github.nsg4j.cli.output.Terminal;
import io.github.nsg4j.cli.output.Text;
import io.github.nsg4j.io.RowLoader;
import io.github.nsg4j.io.RowLoader.Naming;
import io.github.nsg4j.io.VectorInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Add rows to an index. A row whose id is already there replaces it.")
final class AddCommand extends IndexCommand {
    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "VECTORS",
            description = "Vector files. Without an id column, ids count on from the largest ever used.")
    List<Path> vectors = new ArrayList<>();

    @Mixin
    ResourceOptions resources = new ResourceOptions();

    @Mixin
    RowOptions rows = new RowOptions();

    private long rowsBefore;
    private final DroppedValues dropped = new DroppedValues();

    @Override
    void run(Terminal terminal) throws IOException {
        long start = System.nanoTime();
        Progress progress = terminal.progress();
        long read = Transaction.run(
                folder, resources.checked(), progress, terminal, writer -> add(writer, progress, terminal));
        dropped.note(terminal);
        IndexSummary summary = IndexSummary.of(folder, start);
        long added = summary.info().rows() - rowsBefore;
        report(
                terminal,
                dropped.addTo(summary.fields().with("added", added).with("replaced", read - added)),
                "Added " + Text.count(added, "row") + " and replaced " + Text.count(read - added) + ". "
                        + summary.text());
    }

    /** Runs under the writer's lock, so the index cannot change meanwhile. */
    private long add(NsgWriter writer, Progress progress, Terminal terminal) throws IOException {
        try (NsgIndex index = NsgIndex.open(folder)) {
            VectorInput input = rows.inspect(vectors, index.metric());
            requireDimension(input.firstFile(), input.dimension(), index);
            RowOptions.noteOtherMetrics(input, index.metric(), terminal);
            rowsBefore = index.size();
            Naming naming = rowsBefore == 0 ? Naming.UNDECIDED : RowName.usesLabels(index) ? Naming.LABELS : Naming.IDS;
            RowLoader loader = new RowLoader(input, writer, progress);
            loader.setListener((id, attributes) -> dropped.count(index, id, attributes));
            return rows.load(input, loader, naming, writer, terminal);
        }
    }
}
