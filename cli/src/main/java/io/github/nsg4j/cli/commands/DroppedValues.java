package io.github.nsg4j.cli.commands;

import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.cli.output.JsonObject;
import io.github.nsg4j.cli.output.Terminal;
import io.github.nsg4j.cli.output.Text;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Counts what replaced rows had and their replacements lack, since a row is replaced as a whole. */
final class DroppedValues {
    private final Map<String, Long> attributes = new TreeMap<>();
    private long payloads;

    void count(NsgIndex before, long id, Map<String, @Nullable Object> values) {
        if (before.contains(id)) {
            for (String name : before.attributes(id).keySet()) {
                if (values.get(name) == null) {
                    attributes.merge(name, 1L, Long::sum);
                }
            }
            payloads += before.payload(id).length > 0 ? 1 : 0;
        }
    }

    JsonObject addTo(JsonObject fields) {
        return fields.with("dropped_attributes", attributes).with("dropped_payloads", payloads);
    }

    void note(Terminal terminal) {
        if (!attributes.isEmpty()) {
            terminal.note(attributes.entrySet().stream()
                    .map(lost -> lost.getKey() + " (" + Text.count(lost.getValue(), "row") + ")")
                    .collect(Collectors.joining(
                            ", ",
                            "Replacing rows dropped attributes that the new rows lack: ",
                            ". To store them, add the rows again with --keep.")));
        }
        if (payloads > 0) {
            terminal.note("Replacing rows dropped " + Text.count(payloads, "payload") + ".");
        }
    }
}
