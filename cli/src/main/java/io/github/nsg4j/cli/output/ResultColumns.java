package io.github.nsg4j.cli.output;

import io.github.nsg4j.AttributeType;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The attributes that results show beside each neighbour.
 *
 * @param groupBy the attribute that they are grouped by, if any
 */
public record ResultColumns(List<String> shown, @Nullable String groupBy, Map<String, AttributeType> types) {
    /** The group's attribute, unless it is shown anyway, then the shown ones. */
    public List<String> names() {
        return Stream.concat(Stream.ofNullable(groupBy).filter(name -> !shown.contains(name)), shown.stream())
                .toList();
    }
}
