package io.github.nsg4j.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.github.nsg4j.Layout;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.testing.Draw;
import io.github.nsg4j.testing.Kind;
import io.github.nsg4j.testing.Oracle;
import io.github.nsg4j.testing.Oracle.Outcome;
import io.github.nsg4j.testing.Sample;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Default settings serve any data, and by walking the graph: a scan of a large segment does not count. */
class AwkwardDataTest {
    private static final double PASS_MARK = 0.95;

    /** From this many different rows up, a walk must read far fewer vectors than a scan. */
    private static final int LARGE = 9000;

    /** Some of their answers are scattered all over the graph, or tie with most of it, so only the recall is promised. */
    private static final Set<Kind> WITHOUT_A_CHEAP_WALK = Set.of(
            Kind.SPARSE_COUNTS,
            Kind.DOT_SIGNED_QUERIES,
            Kind.DOT_MOSTLY_NEGATIVE_QUERIES,
            Kind.DOT_QUERIES_VARY_WHERE_ROWS_DO_NOT);

    /** One of each family. */
    private static final String QUICK_KINDS =
            "NEAR_DUPLICATES|NESTED_CLUSTERS|GRID|HEAVY_TAILS|SCALE_1E30|SPARSE_COUNTS"
                    + "|QUERIES_OF_NO_CLUSTER|COSINE_MIXED_LENGTHS|DOT_SIGNED|DOT_MOSTLY_NEGATIVE_QUERIES";

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ANY, names = QUICK_KINDS)
    void kind(Kind kind) throws IOException {
        check(kind, kind.sample(1, 10_000), Layout.FAST);
    }

    @Tag("slow")
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_NONE, names = QUICK_KINDS)
    void otherKind(Kind kind) throws IOException {
        check(kind, kind.sample(1, 10_000), Layout.FAST);
    }

    @Tag("slow")
    @ParameterizedTest
    @EnumSource
    void kindAtEachRecall(Kind kind) throws IOException {
        Sample sample = kind.sample(1, 10_000);
        try (NsgIndex index = sample.build(folder)) {
            assertRecalls(new Oracle(sample), index, 0.9, 0.99);
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "FAR_QUERIES")
    void kindInTheSmallLayout(Kind kind) throws IOException {
        check(kind, kind.sample(2, 10_000), Layout.SMALL);
    }

    /** Vectors this long have codes of their own, unless the build finds them too coarse. */
    @Tag("slow")
    @ParameterizedTest
    @EnumSource
    void kindWithNodeCodes(Kind kind) throws IOException {
        Sample sample = kind.sample(4, 10_000).paddedTo(192);
        try (NsgIndex index = sample.build(folder, sample.options().withLayout(Layout.SMALL))) {
            assertRecalls(new Oracle(sample), index, 0.9, PASS_MARK, 0.99);
        }
    }

    /** One in ten is negative enough to need a scan. */
    @Test
    void mostSignedQueriesAreWalked() throws IOException {
        Sample sample = Kind.DOT_SIGNED_QUERIES.sample(1, 10_000);
        try (NsgIndex index = sample.build(folder)) {
            assertThat(new Oracle(sample).judge(index, SearchOptions.top(10)).walked())
                    .isGreaterThan(0.85);
        }
    }

    /** From afar all distances are alike, and with no codes to thin them out a walk reads over a fifth of the rows. */
    @Test
    void farQueriesInTheSmallLayout() throws IOException {
        Sample sample = Kind.FAR_QUERIES.sample(2, 10_000);
        try (NsgIndex index = sample.build(folder, sample.options().withLayout(Layout.SMALL))) {
            assertRecall("k = 10", new Oracle(sample).judge(index, SearchOptions.top(10)), PASS_MARK);
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @EnumSource
    void kindAtTenTimesTheSize(Kind kind) throws IOException {
        check(kind, kind.sample(3, 100_000), Layout.FAST);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 9, 33, 130, 1999, 2000, 2001})
    void fewRows(int rows) throws IOException {
        Draw draw = new Draw(rows);
        check(new Sample(draw.gaussian(rows, 8), draw.gaussian(Draw.QUERIES, 8), Metric.L2), Layout.FAST);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 30, 67, 129, 513, 1025})
    void oddDimension(int dimension) throws IOException {
        checkDimension(dimension, 4000);
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(ints = {1, 3, 1536, 3072})
    void oddDimensionWithMoreRows(int dimension) throws IOException {
        checkDimension(dimension, 10_000);
    }

    private void checkDimension(int dimension, int rows) throws IOException {
        Draw draw = new Draw(dimension);
        check(draw.split(draw.embedded(rows, dimension), Metric.L2), Layout.FAST);
    }

    private void check(Kind kind, Sample sample, Layout layout) throws IOException {
        if (!WITHOUT_A_CHEAP_WALK.contains(kind)) {
            check(sample, layout);
            return;
        }
        try (NsgIndex index = sample.build(folder, sample.options().withLayout(layout))) {
            assertRecalls(new Oracle(sample), index, PASS_MARK);
        }
    }

    private void check(Sample sample, Layout layout) throws IOException {
        Oracle oracle = new Oracle(sample);
        try (NsgIndex index = sample.build(folder, sample.options().withLayout(layout))) {
            assertAll(
                    index::verify,
                    () -> assertWalksToRecall(sample, oracle.judge(index, SearchOptions.top(10))),
                    () -> assertRecalls(oracle, index, PASS_MARK),
                    () -> assertRecall(
                            "exact", oracle.judge(index, SearchOptions.top(10).withExact()), 1),
                    () -> assertRowsFindThemselves(sample, index),
                    () -> assertVectorsComeBack(sample, index));
        }
    }

    private static void assertRecalls(Oracle oracle, NsgIndex index, double... recalls) {
        for (int k : new int[] {1, 10, 100}) {
            for (double recall : recalls) {
                assertRecall(
                        recall + " at k = " + k,
                        oracle.judge(index, SearchOptions.top(k).withRecall(recall)),
                        recall);
            }
        }
    }

    private static void assertRecall(String search, Outcome outcome, double least) {
        assertThat(outcome.recall()).as("%s: %s", search, outcome).isGreaterThanOrEqualTo(least);
    }

    private static void assertWalksToRecall(Sample sample, Outcome outcome) {
        assertRecall("k = 10", outcome, PASS_MARK);
        if (sample.rows.length >= LARGE) {
            assertThat(outcome.computations()).as("%s", outcome).isLessThan(sample.rows.length / 5.0);
        }
        if (Stream.of(sample.rows)
                        .map(FloatBuffer::wrap)
                        .distinct()
                        .limit(LARGE)
                        .count()
                == LARGE) {
            assertThat(outcome.walked()).as("%s", outcome).isGreaterThan(0.99);
        }
    }

    private static void assertRowsFindThemselves(Sample sample, NsgIndex index) {
        // Under the inner product a longer row may be nearer than the row itself.
        if (sample.metric != Metric.DOT) {
            assertThat(Oracle.selfRecall(sample, index, 5000)).as("self-search").isGreaterThanOrEqualTo(0.999);
        }
    }

    private static void assertVectorsComeBack(Sample sample, NsgIndex index) {
        for (int row = 0; row < sample.rows.length; row++) {
            assertArrayEquals(sample.rows[row], index.vector(row));
        }
    }
}
