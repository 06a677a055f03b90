package io.github.nsg4j.build.prune;

import static io.github.nsg4j.testing.Oracle.squared;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nsg4j.Metric;
import io.github.nsg4j.build.input.Rows;
import io.github.nsg4j.graph.Space;
import io.github.nsg4j.kernels.Sketches;
import io.github.nsg4j.search.queue.Scored;
import io.github.nsg4j.testing.Draw;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The builder's rule, run over all points with no cap, is the exact MRNG. Coordinates are whole numbers small enough
 * for floats to hold every squared distance, so nothing here needs a tolerance.
 */
class MrngRuleTest {
    private static final int NODES = 2000;
    private static final int DIMENSION = 6;
    private static final int WIDTH = 64;

    private static final float[][] POINTS = Draw.map(new Draw(1).gaussian(NODES, DIMENSION), x -> Math.rint(200 * x));
    private static final int[][] MRNG = new int[NODES][];
    private static Rows rows;

    @BeforeAll
    static void buildTheExactGraph() {
        rows = offHeap(POINTS);
        MrngRule rule = new MrngRule(rows, NODES, false);
        Arrays.setAll(MRNG, node -> select(rule, POINTS, node));
    }

    private static Rows offHeap(float[][] points) {
        return offHeap(points, WIDTH);
    }

    private static Rows offHeap(float[][] points, int width) {
        Rows copy = new Rows(Arena.ofAuto().allocate(4L * width * points.length, 64), points.length, width);
        for (int node = 0; node < points.length; node++) {
            copy.write(node, Arrays.copyOf(points[node], width));
        }
        return copy;
    }

    private static long[] others(float[][] points, int node) {
        return IntStream.range(0, points.length)
                .filter(other -> other != node)
                .mapToLong(other -> Scored.of((float) squared(points[node], points[other]), other))
                .sorted()
                .toArray();
    }

    private static int[] select(MrngRule rule, float[][] points, int node) {
        long[] candidates = others(points, node);
        int[] kept = new int[points.length];
        return Arrays.copyOf(kept, rule.select(node, candidates, candidates.length, kept));
    }

    private static double between(int a, int b) {
        return squared(POINTS[a], POINTS[b]);
    }

    @Test
    void edgesAreSixtyDegreesApart() {
        double greatestCosine = -1;
        for (int node = 0; node < NODES; node++) {
            for (int i = 0; i < MRNG[node].length; i++) {
                for (int j = 0; j < i; j++) {
                    double a = between(node, MRNG[node][i]);
                    double b = between(node, MRNG[node][j]);
                    double cosine = (a + b - between(MRNG[node][i], MRNG[node][j])) / (2 * Math.sqrt(a * b));
                    greatestCosine = Math.max(greatestCosine, cosine);
                }
            }
        }
        assertThat(greatestCosine).isBetween(0.45, 0.5);
    }

    @Test
    void theNearestNeighbourIsKept() {
        for (int node = 0; node < NODES; node++) {
            assertThat(MRNG[node][0]).isEqualTo(Scored.index(others(POINTS, node)[0]));
        }
    }

    /** If every node has a neighbour nearer to every target, each greedy walk ends at its target. */
    @Test
    void greedySearchFromAnyPointReachesAnyOther() {
        assertThat(deadEnds(MRNG)).isZero();
    }

    /** The pairs of a node and a target that none of its neighbours is nearer to. */
    private static int deadEnds(int[][] graph) {
        double[] toTarget = new double[NODES];
        int deadEnds = 0;
        for (int target = 0; target < NODES; target++) {
            float[] goal = POINTS[target];
            Arrays.setAll(toTarget, node -> squared(POINTS[node], goal));
            for (int node = 0; node < NODES; node++) {
                double best = Double.POSITIVE_INFINITY;
                for (int neighbour : graph[node]) {
                    best = Math.min(best, toTarget[neighbour]);
                }
                deadEnds += node != target && best >= toTarget[node] ? 1 : 0;
            }
        }
        return deadEnds;
    }

    @Test
    void aCapKeepsTheNearestEdges() {
        for (int cap : new int[] {1, 2, 5, 8}) {
            MrngRule rule = new MrngRule(rows, cap, false);
            for (int node = 0; node < NODES; node += 20) {
                assertThat(select(rule, POINTS, node))
                        .isEqualTo(Arrays.copyOf(MRNG[node], Math.min(cap, MRNG[node].length)));
            }
        }
    }

    @Test
    void relaxingFillsTheSlotsAndLeavesHardlyADeadEnd() {
        MrngRule rule = new MrngRule(rotated(POINTS), 32, true);
        int[][] relaxed = new int[NODES][];
        for (int node = 0; node < NODES; node++) {
            relaxed[node] = select(rule, POINTS, node);
            assertThat(relaxed[node]).hasSize(32).doesNotHaveDuplicates().startsWith(MRNG[node][0]);
        }
        assertThat(deadEnds(relaxed)).isLessThan(NODES * NODES / 10_000);
    }

    @ParameterizedTest
    @ValueSource(ints = {128, 192, 384, 832})
    void sketchesGiveAnglesToAFewDegrees(int width) {
        // Each is at about 60 degrees from the others, as seen from the first.
        float[][] points = new Draw(width).gaussian(200, width);
        long[] candidates = others(points, 0);
        Occluders sketched = new SketchedOccluders(offHeap(points, width));
        sketched.begin(0, candidates, candidates.length);
        int[] least = new int[Sketches.padded(candidates.length)];
        Arrays.fill(least, Integer.MAX_VALUE);
        sketched.lower(0, candidates.length, least);
        double errors = 0;
        for (int rank = 1; rank < candidates.length; rank++) {
            double a = Scored.distance(candidates[0]);
            double b = Scored.distance(candidates[rank]);
            double exact = squared(points[Scored.index(candidates[0])], points[Scored.index(candidates[rank])]);
            errors += Math.abs(degrees(a, b, Float.intBitsToFloat(least[rank])) - degrees(a, b, exact));
        }
        assertThat(errors / (candidates.length - 1)).isLessThan(3.5);
    }

    /** The angle between two sides of a triangle, from the squares of all three. */
    private static double degrees(double a, double b, double opposite) {
        return Math.toDegrees(Math.acos((a + b - opposite) / (2 * Math.sqrt(a * b))));
    }

    /** Sketches need the values spread over all coordinates, as a build spreads them. */
    private static Rows rotated(float[][] points) {
        Space space = Space.plain(Metric.L2, WIDTH);
        return offHeap(Stream.of(points)
                .map(point -> space.rotation().apply(Arrays.copyOf(point, WIDTH), new float[WIDTH]))
                .toArray(float[][]::new));
    }

    @Test
    void copiesOfAKeptPointStayOutHoweverRelaxed() {
        float[][] points = Draw.stack(new float[1][DIMENSION], Draw.repeat(Arrays.copyOf(POINTS, 6), 5));
        int[] kept = select(new MrngRule(offHeap(points), 30, true), points, 0);
        assertThat(IntStream.of(kept).mapToObj(node -> points[node]))
                .isNotEmpty()
                .usingElementComparator((Comparator<float[]>) Arrays::compare)
                .doesNotHaveDuplicates();
    }
}
