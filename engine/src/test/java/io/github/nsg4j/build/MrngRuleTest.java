package io.github.nsg4j.build;

import static io.github.nsg4j.testing.Oracle.squared;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.github.nsg4j.search.Scored;
import io.github.nsg4j.testing.Draw;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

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
        MrngRule rule = new MrngRule(rows, NODES);
        Arrays.setAll(MRNG, node -> select(rule, POINTS, node, false));
    }

    private static Rows offHeap(float[][] points) {
        Rows copy = new Rows(Arena.ofAuto().allocate(4L * WIDTH * points.length, 64), points.length, WIDTH);
        for (int node = 0; node < points.length; node++) {
            copy.write(node, Arrays.copyOf(points[node], WIDTH));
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

    private static int[] select(MrngRule rule, float[][] points, int node, boolean relaxed) {
        long[] candidates = others(points, node);
        int[] kept = new int[points.length];
        return Arrays.copyOf(kept, rule.select(candidates, candidates.length, relaxed, kept));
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
        double[] toTarget = new double[NODES];
        for (int target = 0; target < NODES; target++) {
            float[] goal = POINTS[target];
            Arrays.setAll(toTarget, node -> squared(POINTS[node], goal));
            for (int node = 0; node < NODES; node++) {
                double best = Double.POSITIVE_INFINITY;
                for (int neighbour : MRNG[node]) {
                    best = Math.min(best, toTarget[neighbour]);
                }
                if (node != target && best >= toTarget[node]) {
                    fail("a walk to %d is stuck at %d", target, node);
                }
            }
        }
    }

    @Test
    void aCapKeepsTheNearestEdges() {
        for (int cap : new int[] {1, 2, 5, 8}) {
            MrngRule rule = new MrngRule(rows, cap);
            for (int node = 0; node < NODES; node += 20) {
                assertThat(select(rule, POINTS, node, false))
                        .isEqualTo(Arrays.copyOf(MRNG[node], Math.min(cap, MRNG[node].length)));
            }
        }
    }

    @Test
    void relaxingKeepsTheStrictEdgesAndFillsTheSlots() {
        MrngRule rule = new MrngRule(rows, 32);
        for (int node = 0; node < NODES; node += 10) {
            assertThat(select(rule, POINTS, node, true))
                    .hasSize(32)
                    .doesNotHaveDuplicates()
                    .contains(MRNG[node]);
        }
    }

    @Test
    void copiesOfAKeptPointStayOutHoweverRelaxed() {
        float[][] points = Draw.stack(new float[1][DIMENSION], Draw.repeat(Arrays.copyOf(POINTS, 6), 5));
        int[] kept = select(new MrngRule(offHeap(points), 30), points, 0, true);
        assertThat(IntStream.of(kept).mapToObj(node -> points[node]))
                .isNotEmpty()
                .usingElementComparator((Comparator<float[]>) Arrays::compare)
                .doesNotHaveDuplicates();
    }
}
