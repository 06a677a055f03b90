package io.github.nsg4j.search;

import static io.github.nsg4j.SearchOptions.top;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nsg4j.Hits;
import io.github.nsg4j.IdSet;
import io.github.nsg4j.Layout;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.testing.Draw;
import io.github.nsg4j.testing.Oracle;
import io.github.nsg4j.testing.Oracle.Outcome;
import io.github.nsg4j.testing.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every way to search ordinary data gives the recall asked for. */
@ParameterizedClass
@CsvSource({"L2, FAST, 48", "COSINE, FAST, 96", "DOT, FAST, 48", "L2, SMALL, 48", "COSINE, SMALL, 96", "DOT, SMALL, 96"
})
class RecallTest {
    private static final int ROWS = 20_000;
    private static final double DEFAULT_RECALL = 0.95;
    private static final int FILTERED_QUERIES = 60;

    private static Sample sample;
    private static Oracle oracle;
    private static NsgIndex index;

    @Parameter(0)
    Metric metric;

    @Parameter(1)
    Layout layout;

    @Parameter(2)
    int dimension;

    @BeforeParameterizedClassInvocation
    static void build(Metric metric, Layout layout, int dimension, @TempDir Path folder) throws IOException {
        sample = new Draw(1).ordinary(ROWS, dimension, metric);
        oracle = new Oracle(sample);
        index = sample.build(folder, sample.options().withLayout(layout));
    }

    @AfterParameterizedClassInvocation
    static void close() {
        index.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 10, 30, 100})
    void defaultRecallByWalking(int k) {
        Outcome outcome = oracle.judge(index, top(k));
        assertThat(outcome.recall()).isGreaterThanOrEqualTo(DEFAULT_RECALL);
        // A survey by node codes scores many, each for a fraction of a vector's cost, and the longest gives way to a
        // scan.
        boolean surveysByCodes = metric == Metric.DOT && layout == Layout.SMALL;
        assertThat(outcome.walked()).isGreaterThanOrEqualTo(surveysByCodes ? 0.99 : 1);
        assertThat(outcome.computations()).isLessThan(ROWS / (surveysByCodes ? 5.0 : 10.0));
    }

    @ParameterizedTest
    @ValueSource(ints = {101, 1000, 5000, ROWS - 1, ROWS, ROWS + 1, Integer.MAX_VALUE})
    void anyK(int k) {
        assertThat(first(4).judge(index, top(k)).recall()).isGreaterThanOrEqualTo(DEFAULT_RECALL);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 0.9, 0.99, 0.999, 1})
    void theRecallAskedFor(double recall) {
        assertThat(oracle.judge(index, top(20).withRecall(recall)).recall()).isGreaterThanOrEqualTo(recall);
    }

    @Test
    void aWiderBeamCostsMoreAndFindsMore() {
        Outcome narrow = oracle.judge(index, top(10).withBeam(10));
        Outcome wide = oracle.judge(index, top(10).withBeam(300));
        assertThat(wide.computations()).isGreaterThan(2 * narrow.computations());
        assertThat(wide.recall()).isGreaterThanOrEqualTo(Math.max(0.99, narrow.recall()));
    }

    @Test
    void exactSearchMissesNothing() {
        Outcome outcome = oracle.judge(index, top(50).withExact());
        assertThat(outcome.recall()).isEqualTo(1);
        assertThat(outcome.walked()).isZero();
    }

    @Test
    void anAnswerDoesNotDependOnEarlierSearches() {
        List<Hits> batch = index.searchAll(sample.queries, top(10));
        for (int query = sample.queries.length - 1; query >= 0; query--) {
            assertThat(index.search(sample.rows[query], 1 + query).size()).isEqualTo(1 + query);
            assertThat(index.search(sample.queries[query], 10))
                    .hasToString(batch.get(query).toString());
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 0.1, 0.01, 0.001, 0.0002})
    void aRandomFilter(double share) {
        BitSet passing = new BitSet();
        new Random(1).ints(0, ROWS).distinct().limit(Math.round(share * ROWS)).forEach(passing::set);
        assertFilterMeetsRecall(first(FILTERED_QUERIES), passing);
    }

    /** The queries lie round one point, and the rows furthest from it pass. */
    @ParameterizedTest
    @ValueSource(doubles = {0.5, 0.1, 0.01, 0.001})
    void aFilterFarFromTheQueries(double share) {
        BitSet passing = new BitSet();
        IntStream.range(0, ROWS)
                .boxed()
                .sorted(Comparator.comparingDouble(row -> -oracle.distance(0, row)))
                .limit(Math.round(share * ROWS))
                .forEach(passing::set);
        float[][] queries = new Draw(2).around(Arrays.copyOf(sample.queries, 1), FILTERED_QUERIES, 0.5);
        assertFilterMeetsRecall(new Oracle(sample.withQueries(queries)), passing);
    }

    private static void assertFilterMeetsRecall(Oracle truth, BitSet passing) {
        LongPredicate passes = id -> passing.get((int) id);
        IdSet ids = IdSet.of(passing.stream().asLongStream());
        for (SearchOptions options : List.of(top(10).withFilter(passes), top(10).withFilter(ids))) {
            assertThat(truth.judge(index, options, passes).recall()).isGreaterThanOrEqualTo(DEFAULT_RECALL);
            assertThat(truth.judge(index, options.withExact(), passes).recall()).isEqualTo(1);
        }
    }

    @Test
    void aFilterThatNothingPasses() {
        float[] query = sample.queries[0];
        assertThat(index.search(query, top(10).withFilter(_ -> false)).size()).isZero();
        assertThat(index.search(query, top(10).withBeam(10).withFilter(_ -> false))
                        .size())
                .isZero();
        assertThat(index.search(query, top(10).withFilter(IdSet.of(-1, ROWS))).size())
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 10, 300})
    void aRangeHoldingThisManyRows(int inside) {
        int found = 0;
        for (int query = 0; query < sample.queries.length; query++) {
            int[] nearest = oracle.nearest(query, inside + 1, Oracle.ALL);
            // The engine's own distance to the last row inside shows that the limit is inclusive.
            IdSet last = IdSet.of(nearest[inside - 1]);
            float radius =
                    index.search(sample.queries[query], top(1).withFilter(last)).distance(0);
            Hits walked = index.search(sample.queries[query], SearchOptions.within(radius));
            Hits exact = index.search(
                    sample.queries[query], SearchOptions.within(radius).withExact());
            oracle.assertSound(query, walked, Oracle.ALL);
            oracle.assertSound(query, exact, Oracle.ALL);
            assertThat(exact.distance(exact.size() - 1)).isEqualTo(radius);
            double gap = oracle.distance(query, nearest[inside]) - oracle.distance(query, nearest[inside - 1]);
            if (gap > oracle.rounding(query, nearest[inside])) {
                assertThat(exact.size()).isEqualTo(inside);
            }
            assertThat(walked.size() == 0 || walked.distance(walked.size() - 1) <= radius)
                    .isTrue();
            found += Math.min(inside, walked.size());
        }
        assertThat((double) found / inside / sample.queries.length).isGreaterThanOrEqualTo(DEFAULT_RECALL);
    }

    @Test
    void aSmallRangeOrAFilterThatAllPassCostsLikeAPlainSearch() {
        long plain = 0;
        long ranged = 0;
        long filtered = 0;
        for (float[] query : sample.queries) {
            Hits hits = index.search(query, 10);
            plain += hits.distanceComputations();
            ranged +=
                    index.search(query, SearchOptions.within(hits.distance(2))).distanceComputations();
            filtered += index.search(query, top(10).withFilter(_ -> true)).distanceComputations();
        }
        assertThat(Math.max(ranged, filtered)).isLessThan(2 * plain);
    }

    @Test
    void aRangeThatHoldsNothingOrEverything() {
        float[] query = sample.queries[0];
        float nearest = index.search(query, top(1).withExact()).distance(0);
        assertThat(index.search(query, SearchOptions.within(Math.nextDown(nearest)))
                        .size())
                .isZero();
        assertThat(index.search(query, top(5).withExact().withMaxDistance(nearest))
                        .size())
                .isOne();
        assertThat(index.search(query, SearchOptions.within(Float.MAX_VALUE)).size())
                .isEqualTo(ROWS);
    }

    private static Oracle first(int queries) {
        return new Oracle(sample.withQueries(Arrays.copyOf(sample.queries, queries)));
    }
}
