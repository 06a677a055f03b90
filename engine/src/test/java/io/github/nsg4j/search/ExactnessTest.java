package io.github.nsg4j.search;

import static io.github.nsg4j.SearchOptions.top;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.github.nsg4j.Hits;
import io.github.nsg4j.IdSet;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.testing.Draw;
import io.github.nsg4j.testing.Oracle;
import io.github.nsg4j.testing.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is exact however approximate the search: distances, ties and stored vectors. */
class ExactnessTest {
    private static final int ROWS = 2500;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"1e30, 500", "1e30, 2500", "1e-30, 500", "1e-30, 2500"})
    void productsThatNoFloatHoldsStillRankTheirRows(double scale, int rows) throws IOException {
        Draw draw = new Draw(rows);
        Sample sample = draw.split(Draw.map(draw.gaussian(rows, 6), x -> scale * x), Metric.DOT);
        Oracle oracle = new Oracle(sample);
        try (NsgIndex index = sample.build(folder)) {
            int agreeing = 0;
            for (int query = 0; query < sample.queries.length; query++) {
                Hits exact = index.search(sample.queries[query], top(5).withExact());
                assertThat(Oracle.rows(exact)).isEqualTo(oracle.nearest(query, 5, Oracle.ALL));
                assertThat(exact.distance(0)).isEqualTo(scale > 1 ? Float.NEGATIVE_INFINITY : -0f);
                agreeing += index.search(sample.queries[query], 5).id(0) == exact.id(0) ? 1 : 0;
            }
            assertThat(agreeing).isGreaterThan(sample.queries.length * 95 / 100);
        }
    }

    /** Small whole numbers give many ties, and floats hold all their sums. */
    @ParameterizedTest
    @CsvSource({"L2, 500", "L2, 2500", "DOT, 500", "DOT, 2500"})
    void exactSearchBreaksTiesByTheSmallerId(Metric metric, int rows) throws IOException {
        Draw draw = new Draw(rows);
        Sample sample = draw.split(Draw.map(draw.gaussian(rows, 6), x -> Math.rint(x) + 0.0), metric);
        Oracle oracle = new Oracle(sample);
        SearchOptions exact = top(25).withExact();
        SearchOptions listed =
                exact.withFilter(IdSet.of(LongStream.range(0, rows).filter(id -> id % 3 == 1)));
        try (NsgIndex index = sample.build(folder)) {
            for (int query = 0; query < sample.queries.length; query++) {
                assertThat(Oracle.rows(index.search(sample.queries[query], exact)))
                        .isEqualTo(oracle.nearest(query, 25, Oracle.ALL));
                assertThat(Oracle.rows(index.search(sample.queries[query], listed)))
                        .isEqualTo(oracle.nearest(query, 25, id -> id % 3 == 1));
            }
        }
    }

    @Test
    void aScanAsksAFilterThatMostRowsPassOnlyAboutTheNearOnes() throws IOException {
        int rows = 12_000;
        Draw draw = new Draw(1);
        Sample sample = draw.split(draw.gaussian(rows + Draw.QUERIES, 6), Metric.L2);
        Oracle oracle = new Oracle(sample);
        AtomicInteger asked = new AtomicInteger();
        SearchOptions most = top(10).withExact().withFilter(id -> asked.incrementAndGet() > 0 && id % 10 != 0);
        try (NsgIndex index = sample.build(folder)) {
            for (int query = 0; query < sample.queries.length; query++) {
                assertThat(Oracle.rows(index.search(sample.queries[query], most)))
                        .isEqualTo(oracle.nearest(query, 10, id -> id % 10 != 0));
            }
        }
        assertThat(asked.get() / sample.queries.length).isLessThan(rows / 2);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "HAMMING")
    void copiesComeSmallestIdFirstWhateverTheirOrderOfArrival(Metric metric) throws IOException {
        Sample sample = new Draw(1).ordinary(ROWS, 16, metric);
        // Long enough to be its own nearest under the inner product too.
        float[] repeated = Draw.map(sample.queries, x -> metric == Metric.DOT ? 10 * x : x)[0];
        try (NsgWriter writer = NsgWriter.create(folder, 16, sample.options())) {
            for (int id = ROWS - 1; id >= 0; id--) {
                writer.add(id, id % 50 == 7 ? repeated : sample.rows[id]);
            }
            writer.commit();
        }
        try (NsgIndex index = NsgIndex.open(folder)) {
            for (SearchOptions options : List.of(top(3), top(3).withBeam(50), top(3).withExact())) {
                assertThat(Oracle.rows(index.search(repeated, options))).containsExactly(7, 57, 107);
                assertThat(Oracle.rows(index.search(repeated, options.withFilter(id -> id > 60))))
                        .containsExactly(107, 157, 207);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "HAMMING")
    void extremeValuesComeBackBitForBit(Metric metric) throws IOException {
        Sample sample = new Draw(2).ordinary(ROWS, 16, metric);
        float[] extremes = {-0f, Float.MIN_VALUE, -Float.MIN_NORMAL, Float.MAX_VALUE, -Float.MAX_VALUE, 1e-20f, 1e20f};
        for (int i = 0; i < 5 * extremes.length; i++) {
            sample.rows[61 * i][i % 16] = extremes[i % extremes.length];
        }
        assertStoredAndFound(sample);
    }

    /** Whole bytes are stored once, as bytes. One value that is not a byte must prevent that. */
    @ParameterizedTest
    @ValueSource(floats = {0, -0f, -1, 256, 0.5f, 1e-30f, 16_777_216})
    void bytesWithOneOddValueComeBackBitForBit(float odd) throws IOException {
        Draw draw = new Draw(3);
        Sample sample = draw.split(
                Draw.map(draw.embedded(ROWS, 20), x -> Math.rint(Math.clamp(128 + 80 * x, 0, 255))), Metric.L2);
        sample.rows[1234][19] = odd;
        assertStoredAndFound(sample.withQueries(draw.around(sample.queries, 1, 10)));
    }

    @ParameterizedTest
    @ValueSource(ints = {500, 2500})
    void underCosineARowIsAtZeroFromItselfAndAtTwoFromItsOpposite(int rows) throws IOException {
        Sample sample = new Draw(6).ordinary(rows, 33, Metric.COSINE);
        float[][] opposites = Draw.map(sample.rows, x -> -x);
        try (NsgIndex index = sample.build(folder)) {
            for (int row = 0; row < 500; row++) {
                assertThat(Oracle.rows(index.search(
                                sample.rows[row], SearchOptions.within(0).withExact())))
                        .containsExactly(row);
                assertThat(index.search(opposites[row], top(1).withFilter(IdSet.of(row)))
                                .distance(0))
                        .isBetween(1.99999f, 2f);
            }
        }
    }

    @Test
    void dimension16384() throws IOException {
        Draw draw = new Draw(4);
        assertStoredAndFound(new Sample(draw.gaussian(50, 16_384), draw.gaussian(5, 16_384), Metric.COSINE));
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({"L2, 16384", "COSINE, 16384", "DOT, 16384", "L2, 65536"})
    void aGraphOfVeryLongVectors(Metric metric, int dimension) throws IOException {
        float[][] all = new Draw(5).embedded(2020, dimension);
        assertStoredAndFound(new Sample(Arrays.copyOfRange(all, 20, all.length), Arrays.copyOf(all, 20), metric));
    }

    private void assertStoredAndFound(Sample sample) throws IOException {
        Oracle oracle = new Oracle(sample);
        try (NsgIndex index = sample.build(folder)) {
            index.verify();
            for (int row = 0; row < sample.rows.length; row++) {
                // Unlike ==, this tells -0.0 from 0.0.
                assertArrayEquals(sample.rows[row], index.vector(row));
            }
            assertThat(oracle.judge(index, top(10).withExact()).recall()).isEqualTo(1);
            assertThat(oracle.judge(index, top(10)).recall()).isGreaterThanOrEqualTo(0.95);
        }
    }
}
