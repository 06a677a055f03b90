package io.github.nsg4j.bench.sweep;

import io.github.nsg4j.bench.engines.Experiment;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;

/** The recall and the speed of one combination of parameters. */
record Point(Experiment experiment, double recall, double queriesPerSecond) {
    /**
     * The best speed at a recall: that of a point which reaches it, or one interpolated, on a log scale, between the
     * nearest points on either side. Nothing is extrapolated.
     */
    static OptionalDouble speedAt(double recall, Collection<Point> curve) {
        List<Point> reaching =
                curve.stream().filter(point -> point.recall >= recall).toList();
        if (reaching.isEmpty()) {
            return OptionalDouble.empty();
        }
        Point above = reaching.stream()
                .max(Comparator.comparingDouble(Point::queriesPerSecond))
                .orElseThrow();
        return OptionalDouble.of(curve.stream()
                .filter(point -> point.recall < recall && point.queriesPerSecond > above.queriesPerSecond)
                .max(Comparator.comparingDouble(Point::recall))
                .map(below -> below.queriesPerSecond
                        * Math.pow(
                                above.queriesPerSecond / below.queriesPerSecond,
                                (recall - below.recall) / (above.recall - below.recall)))
                .orElse(above.queriesPerSecond));
    }
}
