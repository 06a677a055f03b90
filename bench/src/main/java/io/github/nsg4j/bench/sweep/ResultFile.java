package io.github.nsg4j.bench.sweep;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.nsg4j.bench.engines.Experiment;
import io.github.nsg4j.io.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** JMH's JSON results. A sweep writes the same shape. */
final class ResultFile {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String THROUGHPUT = "thrpt";
    private static final Map<String, Double> SECONDS =
            Map.of("ns", 1e-9, "us", 1e-6, "ms", 1e-3, "s", 1.0, "min", 60.0, "hr", 3600.0, "day", 86_400.0);

    private ResultFile() {}

    static void write(List<Point> points, Path file) throws IOException {
        ArrayNode results = JSON.createArrayNode();
        for (Point point : points) {
            ObjectNode result = results.addObject()
                    .put("benchmark", "sweep")
                    .put("mode", THROUGHPUT)
                    .put("threads", 1);
            result.set(
                    "params", JSON.valueToTree(new TreeMap<>(point.experiment().parameters())));
            result.putObject("primaryMetric")
                    .put("score", point.queriesPerSecond())
                    .put("scoreUnit", "ops/s");
            result.putObject("secondaryMetrics").putObject("recall").put("score", point.recall());
        }
        JSON.writerWithDefaultPrettyPrinter().writeValue(file.toFile(), results);
    }

    /** Reads the results that have a recall. Of one experiment in several modes, it takes the throughput. */
    static List<Point> read(Path file) throws IOException {
        JsonNode results;
        try {
            results = JSON.readTree(file.toFile());
        } catch (JacksonException e) {
            throw new BadInputException(
                    file.toString(), "not JSON (" + e.getOriginalMessage() + "); run JMH with -rf json");
        }
        Map<Experiment, Point> points = new LinkedHashMap<>();
        for (JsonNode result : results) {
            JsonNode recall = result.at("/secondaryMetrics/recall/score");
            if (recall.isNumber()) {
                Point point = new Point(experiment(result), recall.asDouble(), queriesPerSecond(result, file));
                boolean preferred = result.path("mode").asText().equals(THROUGHPUT);
                points.merge(point.experiment(), point, (earlier, later) -> preferred ? later : earlier);
            }
        }
        if (points.isEmpty()) {
            throw new BadInputException(file.toString(), "no result has a recall; chart a sweep or a SearchBenchmark");
        }
        return new ArrayList<>(points.values());
    }

    private static Experiment experiment(JsonNode result) {
        Map<String, String> parameters = new TreeMap<>();
        result.path("params")
                .properties()
                .forEach(
                        entry -> parameters.put(entry.getKey(), entry.getValue().asText()));
        parameters.put("threads", result.path("threads").asText("1"));
        parameters.put("benchmark", result.path("benchmark").asText().replaceFirst(".*\\.", ""));
        return new Experiment(parameters);
    }

    private static double queriesPerSecond(JsonNode result, Path file) throws BadInputException {
        double score = result.at("/primaryMetric/score").asDouble();
        String unit = result.at("/primaryMetric/scoreUnit").asText();
        Double seconds = SECONDS.get(unit.replaceFirst("^ops/|/op$", ""));
        if (seconds == null || !(score > 0)) {
            throw new BadInputException(file.toString(), "a score of " + score + " '" + unit + "' is not a speed");
        }
        return unit.startsWith("ops/")
                ? score / seconds
                : result.path("threads").asInt(1) / (score * seconds);
    }
}
