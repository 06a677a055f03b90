package io.github.nsg4j.index.merge;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.nsg4j.Layout;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.index.Samples;
import io.github.nsg4j.testing.Draw;
import io.github.nsg4j.testing.Kind;
import io.github.nsg4j.testing.Oracle;
import io.github.nsg4j.testing.Oracle.Outcome;
import io.github.nsg4j.testing.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GraphReuseTest {
    private static final SearchOptions TOP = SearchOptions.top(10);

    /** The most vectors that a search of awkward data may read, as a multiple of those in a fresh index. */
    private static final double AWKWARD_WORK = 1.5;

    @TempDir
    Path folder;

    @TempDir
    Path fresh;

    @Tag("slow")
    @Test
    void afterEveryRowIsReplacedTenTimesSearchesAreAsGoodAsInAFreshIndex() throws IOException {
        Sample sample = new Draw(1).ordinary(9000, 24, Metric.L2);
        List<Integer> ages = slide(sample, Layout.FAST, 6000, 30, 5, 1.1);
        assertThat(ages).as("most merges reuse, and some start afresh").contains(0, GraphReuse.MOST_MERGES);
        assertThat(ages).filteredOn(age -> age > 0).hasSizeGreaterThan(24);
    }

    @Tag("slow")
    @ParameterizedTest
    @EnumSource(
            names = {
                "THOUSANDS_OF_TIGHT_CLUSTERS",
                "COSINE_SCALED_COPIES",
                "COPIES_OF_THE_MEAN",
                "SORTED_INPUT",
                "DOT_SIGNED"
            })
    void awkwardDataSurvivesReuse(Kind kind) throws IOException {
        Sample sample = kind.sample(1, 10_000);
        assertThat(slide(sample, Layout.FAST, sample.rows.length * 2 / 3, 2, 2, AWKWARD_WORK))
                .allMatch(age -> age > 0);
    }

    @Tag("slow")
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "ALL_IDENTICAL")
    void soDoesEveryKindInTheSmallLayout(Kind kind) throws IOException {
        Sample sample = kind.sample(2, 10_000);
        assertThat(slide(sample, Layout.SMALL, sample.rows.length * 2 / 3, 2, 4, AWKWARD_WORK))
                .allMatch(age -> age > 0);
    }

    @Test
    void compactionOtherOptionsAndGivenGraphsStartAfresh() throws IOException {
        try (NsgWriter writer = Samples.writer(folder, 6000)) {
            assertThat(ageAfterDeleting(writer, 0, 1500)).isEqualTo(1);
            writer.compact();
            assertThat(Samples.graphAge(folder)).isZero();
        }
        try (NsgWriter writer = NsgWriter.open(folder, options -> options.withDegree(16))) {
            assertThat(ageAfterDeleting(writer, 1500, 3000)).isZero();
        }
        try (NsgWriter writer = Samples.writer(fresh, 0);
                NsgIndex given = NsgIndex.open(folder)) {
            Samples.add(writer, 3000, 6000);
            writer.useGraph(given.graph());
            writer.commit();
            Samples.delete(writer, 3000, 3900);
            writer.commit();
        }
        assertThat(Samples.graphAge(fresh)).isZero();
    }

    @Test
    void aMergeThatIsBuiltInPartsStartsAfresh() throws IOException {
        try (NsgWriter writer = NsgWriter.create(folder, Samples.DIMENSION, Samples.OPTIONS.withMemory(28 << 20))) {
            Samples.add(writer, 0, 24_000);
            writer.commit();
            assertThat(ageAfterDeleting(writer, 0, 7000)).isZero();
            assertThat(Samples.info(folder).segments()).singleElement().matches(segment -> segment.deleted() == 0);
            assertThat(ageAfterDeleting(writer, 7000, 18_000)).as("now it fits").isEqualTo(1);
        }
    }

    private int ageAfterDeleting(NsgWriter writer, int from, int to) throws IOException {
        Samples.delete(writer, from, to);
        writer.commit();
        writer.awaitMerges();
        return Samples.graphAge(folder);
    }

    /** Moves a window of live rows round the sample, a third of its length at a time, and gives the graph's ages. */
    private List<Integer> slide(Sample sample, Layout layout, int window, int steps, int stepsACheck, double mostWork)
            throws IOException {
        Oracle oracle = new Oracle(sample);
        int step = Math.ceilDiv(window, 3);
        List<Integer> ages = new ArrayList<>();
        try (NsgWriter writer =
                NsgWriter.create(folder, sample.rows[0].length, sample.options().withLayout(layout))) {
            add(writer, sample, 0, window);
            writer.commit();
            for (int start = step; ages.size() < steps; start += step) {
                for (int row = start - step; row < start; row++) {
                    writer.delete(row % sample.rows.length);
                }
                add(writer, sample, start + window - step, start + window);
                writer.commit();
                writer.awaitMerges();
                ages.add(Samples.graphAge(folder));
                if (ages.size() % stepsACheck == 0) {
                    try (NsgWriter other = NsgWriter.replace(
                            fresh, writer.dimension(), sample.options().withLayout(layout))) {
                        add(other, sample, start, start + window);
                        other.commit();
                    }
                    assertAsGoodAsFresh(oracle, sample, mostWork);
                }
            }
        }
        return ages;
    }

    private void assertAsGoodAsFresh(Oracle oracle, Sample sample, double mostWork) throws IOException {
        try (NsgIndex merged = NsgIndex.open(folder);
                NsgIndex rebuilt = NsgIndex.open(fresh)) {
            merged.verify();
            assertThat(merged.info().segments()).hasSize(1);
            assertThat(merged.info().bytes()).isLessThan(2 * rebuilt.info().bytes());
            Outcome outcome = oracle.judge(merged, TOP, rebuilt::contains);
            assertThat(outcome.recall()).isGreaterThanOrEqualTo(0.95);
            assertThat(outcome.computations())
                    .isLessThan(mostWork
                            * oracle.judge(rebuilt, TOP, rebuilt::contains).computations());
            if (sample.metric != Metric.DOT) {
                float[][] live = merged.ids().mapToObj(merged::vector).toArray(float[][]::new);
                double found = Oracle.selfRecall(sample.withRows(live), merged, 3000);
                // Where most distances tie, even a fresh graph loses a few rows.
                if (found < 0.999) {
                    assertThat(found).isGreaterThanOrEqualTo(0.99);
                    assertThat(Oracle.selfRecall(sample.withRows(live), rebuilt, 3000))
                            .isLessThan(0.999);
                }
            }
        }
    }

    private static void add(NsgWriter writer, Sample sample, int from, int to) throws IOException {
        for (int row :
                IntStream.range(from, to).map(at -> at % sample.rows.length).toArray()) {
            writer.add(row, sample.rows[row]);
        }
    }
}
