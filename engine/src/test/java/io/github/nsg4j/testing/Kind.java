package io.github.nsg4j.testing;

import static io.github.nsg4j.Metric.COSINE;
import static io.github.nsg4j.Metric.DOT;
import static io.github.nsg4j.Metric.L2;
import static io.github.nsg4j.testing.Draw.QUERIES;
import static io.github.nsg4j.testing.Draw.map;
import static io.github.nsg4j.testing.Draw.matrix;
import static io.github.nsg4j.testing.Draw.repeat;
import static io.github.nsg4j.testing.Draw.stack;
import static io.github.nsg4j.testing.Draw.stretch;

import io.github.nsg4j.Metric;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Kinds of data that break graphs or codes. */
public enum Kind {
    ALL_IDENTICAL,
    REPEATED_GROUPS,
    NEAR_DUPLICATES,
    COPIES_OF_THE_MEAN,
    NESTED_CLUSTERS,
    THOUSANDS_OF_TIGHT_CLUSTERS,
    CLUSTERS_OF_EVERY_SIZE,
    TWO_DISTANT_HALVES,
    GRID,
    SPIRAL,
    SORTED_INPUT,
    OUTLIER_ROWS,
    OUTLIER_COLUMNS,
    HEAVY_TAILS,
    CONSTANT_HUGE_COLUMN,
    LARGE_OFFSET,
    SCALE_1E_MINUS_30,
    SCALE_1E_MINUS_12,
    SCALE_1E12,
    SCALE_1E30,
    SPARSE_BYTES,
    BINARY,
    ONE_HOT_FIELDS,
    SPARSE_COUNTS,
    FAR_QUERIES,
    QUERIES_OF_NO_CLUSTER,
    QUERIES_BETWEEN_TIGHT_CLUSTERS,
    QUERIES_FROM_OTHER_LOOSE_CLUSTERS,
    COSINE_CONSTANT_COLUMNS,
    COSINE_MIXED_LENGTHS,
    COSINE_EXTREME_LENGTHS,
    COSINE_SCALED_COPIES,
    COSINE_NARROW_CONE,
    COSINE_QUERIES_FROM_ELSEWHERE,
    DOT_POSITIVE,
    DOT_SIGNED,
    DOT_SIGNED_QUERIES,
    DOT_MOSTLY_NEGATIVE_QUERIES,
    DOT_QUERIES_FROM_ELSEWHERE,
    DOT_QUERIES_VARY_WHERE_ROWS_DO_NOT,
    DOT_UNIT_LENGTH,
    DOT_ZERO_VECTORS,
    DOT_ALL_PRODUCTS_NEGATIVE,
    DOT_LARGE_OFFSET,
    DOT_OUTLIER_ROWS,
    DOT_SCALE_1E_MINUS_30,
    DOT_SCALE_1E30;

    /** About n rows of this kind, where n is a multiple of 1,000. */
    public Sample sample(long seed, int n) {
        Draw draw = new Draw(seed * 1000 + name().hashCode());
        return switch (this) {
            case ALL_IDENTICAL -> new Sample(matrix(8 * n, 3, (_, _) -> 1), draw.gaussian(20, 3), L2);
            case REPEATED_GROUPS -> new Sample(repeat(draw.gaussian(50, 16), n / 25), draw.gaussian(QUERIES, 16), L2);
            case NEAR_DUPLICATES -> draw.split(draw.around(draw.gaussian(16, 16), n / 5, 1e-4), L2);
            case COPIES_OF_THE_MEAN -> withCopiesOfTheMean(draw.split(draw.embedded(n, 32), L2));
            case NESTED_CLUSTERS -> {
                float[][] outer = map(draw.gaussian(n / 500, 64), x -> 10 * x);
                yield draw.split(draw.around(draw.around(outer, 10, 1), 100, 0.05), L2);
            }
            case THOUSANDS_OF_TIGHT_CLUSTERS -> draw.split(draw.around(draw.embedded(n / 5, 32), 15, 1e-3), L2);
            case CLUSTERS_OF_EVERY_SIZE -> {
                float[][] centres = draw.gaussian(8, 24);
                float[][] offsets = draw.embedded(n, 24);
                yield draw.split(
                        matrix(n, 24, (r, c) -> 10 * centres[r % 8][c] + offsets[r][c] / Math.pow(4, r % 8)), L2);
            }
            case TWO_DISTANT_HALVES ->
                draw.split(stack(draw.embedded(n / 2, 32), draw.shift(draw.embedded(n / 2, 32), 1e4)), L2);
            case GRID -> {
                int side = (int) Math.sqrt(n);
                yield new Sample(
                        matrix(side * side, 2, (r, c) -> c == 0 ? Math.floorDiv(r, side) : r % side),
                        matrix(QUERIES, 2, (_, _) -> draw.random.nextDouble(side - 1)),
                        L2);
            }
            case SPIRAL -> draw.split(matrix(n, 2, (r, c) -> r * Math.sin(60.0 * r / n + c * Math.PI / 2)), L2);
            case SORTED_INPUT -> {
                Sample plain = draw.split(draw.embedded(n, 32), L2);
                Arrays.sort(plain.rows, Comparator.comparingDouble(row -> row[0]));
                yield plain;
            }
            case OUTLIER_ROWS -> withOutliers(draw.split(draw.embedded(n, 32), L2));
            case OUTLIER_COLUMNS -> bent(draw, n, 64, L2, (x, column) -> column < 2 ? 100 * x : x);
            case HEAVY_TAILS -> draw.split(draw.logNormalLengths(draw.embedded(n, 32), 2), L2);
            case CONSTANT_HUGE_COLUMN -> bent(draw, n, 32, L2, (x, column) -> column == 5 ? 1e20 : x);
            case LARGE_OFFSET -> bent(draw, n, 16, L2, (x, _) -> x + 1e5);
            case SCALE_1E_MINUS_30 -> bent(draw, n, 32, L2, (x, _) -> x * 1e-30);
            case SCALE_1E_MINUS_12 -> bent(draw, n, 32, L2, (x, _) -> x * 1e-12);
            case SCALE_1E12 -> bent(draw, n, 32, L2, (x, _) -> x * 1e12);
            case SCALE_1E30 -> bent(draw, n, 32, L2, (x, _) -> x * 1e30);
            case SPARSE_BYTES -> bent(draw, n, 784, L2, (x, _) -> Math.rint(Math.clamp(150 * x - 120, 0, 255)));
            case BINARY -> bent(draw, n, 96, L2, (x, _) -> x > 0 ? 1 : 0);
            case ONE_HOT_FIELDS -> {
                float[][] fields = matrix(n, 6, (_, _) -> draw.random.nextInt(10));
                yield draw.split(matrix(n, 60, (r, c) -> fields[r][c / 10] == c % 10 ? 1 : 0), L2);
            }
            case SPARSE_COUNTS -> {
                float[][] words = matrix(n, 3, (_, _) -> Math.floor(Math.pow(256, draw.random.nextDouble())));
                yield draw.split(
                        matrix(
                                n,
                                256,
                                (r, c) -> IntStream.range(0, 3)
                                        .filter(i -> words[r][i] == c)
                                        .count()),
                        L2);
            }
            case QUERIES_OF_NO_CLUSTER ->
                new Sample(draw.around(draw.gaussian(n / 200, 64), 200, 0.3), draw.gaussian(QUERIES, 64), L2);
            case FAR_QUERIES -> {
                Sample plain = draw.split(draw.embedded(n, 32), L2);
                yield plain.withQueries(map(draw.gaussian(QUERIES, 32), x -> 100 * x));
            }
            case QUERIES_BETWEEN_TIGHT_CLUSTERS -> clustersHeldOut(draw, n, 40, 0.05);
            case QUERIES_FROM_OTHER_LOOSE_CLUSTERS -> clustersHeldOut(draw, n, 25, 0.35);
            case COSINE_CONSTANT_COLUMNS -> bent(draw, n, 64, COSINE, (x, column) -> column < 24 ? x : -0.65);
            case COSINE_MIXED_LENGTHS ->
                draw.split(stretch(draw.embedded(n, 64), () -> draw.random.nextDouble(1, 1000)), COSINE);
            case COSINE_EXTREME_LENGTHS ->
                draw.split(stretch(draw.embedded(n, 32), () -> Math.pow(10, draw.random.nextInt(-30, 31))), COSINE);
            case COSINE_SCALED_COPIES -> {
                Sample plain = draw.split(draw.embedded(n / 20 + QUERIES, 32), COSINE);
                yield plain.withRows(draw.logNormalLengths(repeat(plain.rows, 40), 1));
            }
            case COSINE_NARROW_CONE -> bent(draw, n, 32, COSINE, (x, _) -> x + 300);
            case COSINE_QUERIES_FROM_ELSEWHERE -> {
                Sample plain = draw.split(draw.embedded(2 * n, 96), COSINE);
                yield new Sample(draw.shift(plain.rows, 1), draw.shift(plain.queries, 1), COSINE);
            }
            case DOT_POSITIVE -> draw.split(draw.logNormalLengths(map(draw.embedded(n, 64), Math::abs), 1), DOT);
            case DOT_SIGNED -> draw.split(draw.logNormalLengths(draw.embedded(n, 64), 1), DOT);
            case DOT_SIGNED_QUERIES -> againstPositiveRows(draw, n, 0);
            case DOT_MOSTLY_NEGATIVE_QUERIES -> againstPositiveRows(draw, n, -0.3);
            case DOT_QUERIES_FROM_ELSEWHERE ->
                new Sample(draw.shift(draw.embedded(n, 64), 1), draw.shift(draw.embedded(QUERIES, 64), 1), DOT);
            case DOT_QUERIES_VARY_WHERE_ROWS_DO_NOT ->
                new Sample(
                        matrix(n, 24, (_, c) -> draw.random.nextGaussian() / (1 + c)),
                        matrix(QUERIES, 24, (_, c) -> draw.random.nextGaussian() / (24 - c)),
                        DOT);
            case DOT_UNIT_LENGTH -> {
                float[][] rows = draw.embedded(n, 32);
                yield draw.split(
                        matrix(n, 32, (r, c) -> rows[r][c] / Math.sqrt(Oracle.product(rows[r], rows[r]))), DOT);
            }
            case DOT_ZERO_VECTORS -> {
                Sample plain = draw.split(draw.embedded(n, 32), DOT);
                yield new Sample(stack(new float[n / 5][32], plain.rows), stack(plain.queries, new float[1][32]), DOT);
            }
            case DOT_ALL_PRODUCTS_NEGATIVE -> {
                Sample positive = bent(draw, n, 32, DOT, (x, _) -> Math.abs(x));
                yield positive.withQueries(map(positive.queries, x -> -x));
            }
            case DOT_LARGE_OFFSET -> draw.split(draw.shift(draw.embedded(n, 32), 10), DOT);
            case DOT_OUTLIER_ROWS -> withOutliers(draw.split(draw.embedded(n, 32), DOT));
            case DOT_SCALE_1E_MINUS_30 -> withRowsScaled(draw.split(draw.embedded(n, 32), DOT), 1e-30);
            case DOT_SCALE_1E30 -> withRowsScaled(draw.split(draw.embedded(n, 32), DOT), 1e30);
        };
    }

    private interface Bend {
        double of(double value, int column);
    }

    private static Sample bent(Draw draw, int n, int dimension, Metric metric, Bend bend) {
        float[][] rows = draw.embedded(n, dimension);
        return draw.split(matrix(n, dimension, (r, c) -> bend.of(rows[r][c], c)), metric);
    }

    private static Sample againstPositiveRows(Draw draw, int n, double queryMean) {
        float[][] rows = draw.logNormalLengths(map(draw.gaussian(n, 64), Math::abs), 1);
        return new Sample(rows, map(draw.gaussian(QUERIES, 64), x -> x + queryMean), DOT);
    }

    /** Each query comes from a cluster that has no rows. */
    private static Sample clustersHeldOut(Draw draw, int n, int each, double deviation) {
        Sample centres = draw.split(draw.embedded(n / each + QUERIES, 64), L2);
        return new Sample(draw.around(centres.rows, each, deviation), draw.around(centres.queries, 1, deviation), L2);
    }

    private static Sample withCopiesOfTheMean(Sample plain) {
        float[][] mean = matrix(
                1,
                plain.rows[0].length,
                (_, c) -> Stream.of(plain.rows)
                        .mapToDouble(row -> row[c])
                        .average()
                        .orElseThrow());
        return plain.withRows(stack(plain.rows, repeat(mean, plain.rows.length / 10)));
    }

    private static Sample withOutliers(Sample plain) {
        float[][] outliers = map(Arrays.copyOf(plain.rows, 5), x -> 1e4 * x);
        return new Sample(stack(plain.rows, outliers), stack(plain.queries, outliers), plain.metric);
    }

    /** The queries stay as they are, so that a float holds the products. */
    private static Sample withRowsScaled(Sample plain, double factor) {
        return plain.withRows(map(plain.rows, x -> factor * x));
    }
}
