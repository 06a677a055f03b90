package io.github.nsg4j.bench.sweep;

import io.github.nsg4j.bench.data.Filter;
import io.github.nsg4j.bench.engines.Experiment;
import io.github.nsg4j.evaltools.RecallChart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Draws results as speed against recall. Points that differ only in effort form a line. */
@Command(name = "scripts/bench chart", description = "Draws speed against recall from JMH's JSON results or a sweep's.")
public final class ChartCommand implements Callable<Integer> {
    /** Parameters that move along a line, and those that a line's name gives in another way. */
    private static final Set<String> UNNAMED = Set.of("beam", "recall", "engine", "filter", "filterKind");

    @Parameters(arity = "1..*", paramLabel = "RESULTS.json", description = "Files from '-rf json' or 'sweep -o'.")
    List<Path> files = List.of();

    @Option(names = "-o", paramLabel = "FILE", description = "A .png or .svg file (default: ${DEFAULT-VALUE}).")
    Path output = Path.of("recall.png");

    @Option(names = "-p", paramLabel = "NAME=VALUE", description = "Draws only results with this parameter.")
    Map<String, String> only = new LinkedHashMap<>();

    @Option(names = "--title", description = "Default: the data and k.")
    @Nullable
    String title;

    @Option(names = "--from", paramLabel = "RECALL", description = "Leaves out points below this recall.")
    double leastRecall;

    @Override
    public Integer call() throws IOException {
        List<Point> points = new ArrayList<>();
        for (Path file : files) {
            points.addAll(ResultFile.read(file));
        }
        points.removeIf(point -> point.recall() < leastRecall
                || !point.experiment().parameters().entrySet().containsAll(only.entrySet()));
        if (points.isEmpty()) {
            throw new IllegalArgumentException("no result has " + only + " and a recall from " + leastRecall);
        }
        RecallChart chart = new RecallChart(title != null ? title : title(points));
        lines(points)
                .forEach((name, line) -> chart.add(
                        name,
                        line.stream().mapToDouble(Point::recall).toArray(),
                        line.stream().mapToDouble(Point::queriesPerSecond).toArray()));
        Files.write(output, chart.drawFor(output));
        System.out.println("Wrote " + output);
        return 0;
    }

    private static String title(List<Point> points) {
        return points.stream()
                .map(point -> shown(point.experiment(), "data") + ", k = "
                        + point.experiment().k())
                .distinct()
                .collect(Collectors.joining("; "));
    }

    /** Names each line by its engine, its filter and the parameters that differ between the results. */
    static Map<String, List<Point>> lines(List<Point> points) {
        List<String> varying = points.stream()
                .flatMap(point -> point.experiment().parameters().entrySet().stream())
                .distinct()
                .collect(Collectors.groupingBy(Map.Entry::getKey, Collectors.counting()))
                .entrySet()
                .stream()
                .filter(values -> values.getValue() > 1 && !UNNAMED.contains(values.getKey()))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
        Map<String, List<Point>> lines = new LinkedHashMap<>();
        for (Point point : points) {
            Experiment experiment = point.experiment();
            Filter filter = experiment.filter();
            String name = experiment.engineName()
                    + (filter.isActive() ? ", " + filter : "")
                    + varying.stream()
                            .filter(experiment.parameters()::containsKey)
                            .map(parameter -> ", " + parameter + " " + shown(experiment, parameter))
                            .collect(Collectors.joining());
            lines.computeIfAbsent(name, _ -> new ArrayList<>()).add(point);
        }
        lines.values().forEach(line -> line.sort(Comparator.comparingDouble(Point::recall)));
        return lines;
    }

    /** A chart gets shared, so it names files without their folders. */
    private static String shown(Experiment experiment, String parameter) {
        return experiment.parameters().getOrDefault(parameter, "").replaceFirst(".*[/\\\\]", "");
    }
}
