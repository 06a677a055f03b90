package io.github.nsg4j.bench.sweep;

import io.github.nsg4j.bench.engines.Effort;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/** A race as a table: each engine's speed at each target, and the first engine's as a multiple of it. */
final class Report {
    private Report() {}

    static String table(List<Point> points) {
        Map<String, List<Point>> curves = points.stream()
                .collect(Collectors.groupingBy(
                        point -> point.experiment().engineName(), LinkedHashMap::new, Collectors.toList()));
        Map.Entry<String, List<Point>> first = curves.entrySet().iterator().next();
        StringBuilder table = new StringBuilder(String.format(
                Locale.ROOT, "%-18s", points.getFirst().experiment().filter()));
        for (double target : Race.TARGETS) {
            table.append(String.format(Locale.ROOT, "  %17s  %8s", "queries/s at " + target, "ratio"));
        }
        table.append("  by default\n");
        curves.forEach((engine, curve) -> {
            StringBuilder row = new StringBuilder(String.format(Locale.ROOT, "  %-16s", engine));
            for (double target : Race.TARGETS) {
                OptionalDouble speed = Point.speedAt(target, curve);
                OptionalDouble firsts = Point.speedAt(target, first.getValue());
                row.append(String.format(
                        Locale.ROOT,
                        "  %17s  %8s",
                        speed.isPresent() ? String.format(Locale.ROOT, "%,.0f", speed.getAsDouble()) : "not reached",
                        speed.isPresent() && firsts.isPresent()
                                ? String.format(Locale.ROOT, "%.2fx", firsts.getAsDouble() / speed.getAsDouble())
                                : "-"));
            }
            curve.stream()
                    .filter(point -> point.experiment().effort().equals(new Effort(0, Effort.DEFAULT_RECALL)))
                    .forEach(point -> row.append(
                            String.format(Locale.ROOT, "  %,.0f at %.3f", point.queriesPerSecond(), point.recall())));
            table.append(row).append('\n');
        });
        return table.toString();
    }
}
