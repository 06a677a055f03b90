package io.github.nsg4j.bench.engines;

import io.github.nsg4j.Layout;
import io.github.nsg4j.Metric;
import io.github.nsg4j.bench.data.Cache;
import io.github.nsg4j.bench.data.DataSet;
import io.github.nsg4j.bench.data.DataSource;
import io.github.nsg4j.bench.data.Filter;
import io.github.nsg4j.bench.data.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** One combination of parameters, by the names that JMH and the results use. A missing one has its default. */
public record Experiment(Map<String, String> parameters) {
    /** The value that leaves a choice to the data. */
    public static final String AUTO = "auto";

    /** Copies the map. */
    public Experiment {
        parameters = Map.copyOf(parameters);
    }

    /** A copy with one parameter set. */
    public Experiment with(String name, Object value) {
        Map<String, String> copy = new TreeMap<>(parameters);
        copy.put(name, value.toString());
        return new Experiment(copy);
    }

    /** Throws if a parameter is out of range, without reading any file. */
    public void check() {
        source();
        engine();
        effort();
        filter();
        mostQueries();
    }

    /** The data and the queries. */
    public DataSource source() {
        return new DataSource(
                parameters.getOrDefault("data", DataSource.DEFAULT),
                given("queries").map(Path::of),
                given("metric").map(_ -> choice("metric", Metric.L2)));
    }

    /** The engine, with its build settings. */
    public Engine engine() {
        return Engines.named(engineName(), choice("layout", Layout.AUTO), whole("degree", 0), whole("buildBeam", 0));
    }

    /** The engine's name. */
    public String engineName() {
        return parameters.getOrDefault("engine", "nsg");
    }

    /** The beam or the recall. */
    public Effort effort() {
        Effort effort = new Effort(whole("beam", 0), decimal("recall", Effort.DEFAULT_RECALL));
        if (effort.beam() < k() && effort.beam() != 0) {
            throw new IllegalArgumentException("the beam must be at least k (" + k() + "), not " + effort.beam());
        }
        return effort;
    }

    /** The rows asked for. */
    public int k() {
        return whole("k", 10);
    }

    /** The rows that may be returned. */
    public Filter filter() {
        return new Filter(decimal("filter", 1), choice("filterKind", Filter.Kind.RANDOM));
    }

    /** The queries, k and filter, with their truth. */
    public Workload workload(DataSet data) throws IOException {
        return new Workload(data, k(), filter(), mostQueries(), Cache.standard());
    }

    /** Filtered truth is never in the file, and a peer's filtered search can take a thousand times as long. */
    private int mostQueries() {
        int most = whole("queryCount", filter().isActive() ? 500 : Integer.MAX_VALUE);
        if (most < 1) {
            throw new IllegalArgumentException("the number of queries must be at least 1, not " + most);
        }
        return most;
    }

    /** The folder of the engine's index of the data, built now unless it is cached. */
    public Path index(DataSet data) throws IOException {
        return engineFor(data).cached(data, Cache.standard());
    }

    /** The engine, if it can measure distance as the data does. */
    public Engine engineFor(DataSet data) {
        Engine engine = engine();
        if (data.metric() == Metric.HAMMING && !(engine instanceof NsgEngine)) {
            throw new IllegalArgumentException(
                    "the engine " + engineName() + " is not set up for the metric hamming; only the nsg engines are");
        }
        return engine;
    }

    private Optional<String> given(String name) {
        return Optional.ofNullable(parameters.get(name)).filter(value -> !value.equals(AUTO));
    }

    private int whole(String name, int otherwise) {
        return number(name, Integer::valueOf, "a whole number").orElse(otherwise);
    }

    private double decimal(String name, double otherwise) {
        return number(name, Double::valueOf, "a number").orElse(otherwise);
    }

    private <T> Optional<T> number(String name, Function<String, T> parse, String kind) {
        try {
            return given(name).map(parse);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(name + " must be " + kind + ", not '" + parameters.get(name) + "'", e);
        }
    }

    private <E extends Enum<E>> E choice(String name, E otherwise) {
        String value = given(name).orElse(otherwise.name());
        E[] choices = otherwise.getDeclaringClass().getEnumConstants();
        return Arrays.stream(choices)
                .filter(choice -> choice.name().equalsIgnoreCase(value))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(name + " must be one of "
                        + Arrays.toString(choices).toLowerCase(Locale.ROOT) + ", not '" + value + "'"));
    }
}
