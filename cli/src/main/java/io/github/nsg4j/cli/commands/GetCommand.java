package io.github.nsg4j.cli.commands;

import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.cli.output.JsonObject;
import io.github.nsg4j.cli.output.RowName;
import io.github.nsg4j.cli.output.Table;
import io.github.nsg4j.cli.output.Terminal;
import io.github.nsg4j.cli.output.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Print stored rows: their attributes, vectors and payloads.")
final class GetCommand extends IndexCommand {
    private static final int VALUES_SHOWN = 6;

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "ID", description = "Ids or labels.")
    List<String> names = new ArrayList<>();

    @Override
    void run(Terminal terminal) throws IOException {
        try (NsgIndex index = NsgIndex.open(folder)) {
            List<RowName> rows = new ArrayList<>();
            for (String name : names) {
                rows.add(existingRow(index, name));
            }
            String gap = "";
            for (RowName row : rows) {
                report(terminal, fields(index, row), gap + text(index, row));
                gap = "\n";
            }
        }
    }

    private static JsonObject fields(NsgIndex index, RowName row) {
        float[] vector = index.vector(row.id());
        byte[] payload = index.payload(row.id());
        JsonObject fields = new JsonObject()
                .with("id", row.value())
                .with("attributes", index.attributes(row.id()))
                .with(
                        "vector",
                        IntStream.range(0, vector.length)
                                .mapToObj(i -> vector[i])
                                .toList());
        return payload.length == 0
                ? fields
                : fields.with("payload", Base64.getEncoder().encodeToString(payload));
    }

    private static String text(NsgIndex index, RowName row) {
        Table table = new Table("ll").row("id", row.text());
        index.attributes(row.id()).forEach((name, value) -> table.row(name, Text.value(value)));
        float[] vector = index.vector(row.id());
        String start = Arrays.toString(Arrays.copyOf(vector, Math.min(vector.length, VALUES_SHOWN)));
        table.row(
                "vector",
                vector.length <= VALUES_SHOWN
                        ? start
                        : start.replace("]", ", ...] (--json gives all " + Text.count(vector.length) + ")"));
        int payload = index.payload(row.id()).length;
        return (payload == 0 ? table : table.row("payload", Text.bytes(payload))).take();
    }
}
