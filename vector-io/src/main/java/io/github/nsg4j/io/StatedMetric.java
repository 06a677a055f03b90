package io.github.nsg4j.io;

import io.github.nsg4j.Metric;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The distance that a file says its vectors are meant for.
 *
 * @param file the file's name
 * @param name the distance as the file spells it
 */
public record StatedMetric(String file, String name) {
    /** Returns the metric of that name, if there is one. */
    public Optional<Metric> metric() {
        return Optional.ofNullable(
                switch (name.strip().toLowerCase(Locale.ROOT)) {
                    case "euclidean", "l2" -> Metric.L2;
                    case "angular", "cosine", "normalized" -> Metric.COSINE;
                    case "dot", "ip" -> Metric.DOT;
                    case "hamming" -> Metric.HAMMING;
                    default -> null;
                });
    }

    /**
     * Returns the metric that all of them state, or nothing when the list is empty.
     *
     * @throws BadInputException if a distance is unknown, or two differ
     */
    public static Optional<Metric> agreed(List<StatedMetric> all) throws BadInputException {
        for (StatedMetric stated : all) {
            if (stated.metric().isEmpty()) {
                throw new BadInputException(
                        stated.file,
                        "its distance " + BadInputException.quoted(stated.name)
                                + " is not supported; to use another, give --metric");
            }
            if (!stated.metric().equals(all.getFirst().metric())) {
                throw new BadInputException(all.getFirst().file + " and " + stated.file
                        + " state different metrics; choose one with --metric");
            }
        }
        return all.stream().findFirst().flatMap(StatedMetric::metric);
    }
}
