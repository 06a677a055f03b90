package io.github.nsg4j.build;

import static io.github.nsg4j.SearchOptions.top;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Layout;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.testing.Draw;
import io.github.nsg4j.testing.Graphs;
import io.github.nsg4j.testing.Kind;
import io.github.nsg4j.testing.Oracle;
import io.github.nsg4j.testing.Sample;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** More rows than the budget holds still become one good graph. */
class PartedBuildTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"COSINE, SMALL, 96", "DOT, FAST, 32"})
    void itSearchesAlmostAsCheaplyAsOneBuiltWhole(Metric metric, Layout layout, int dimension) throws IOException {
        Sample sample = new Draw(1).ordinary(24_000, dimension, metric);
        BuildOptions options = sample.options().withLayout(layout);
        Oracle oracle = new Oracle(sample);
        try (NsgIndex whole = sample.build(folder.resolve("whole"), options);
                NsgIndex parted = sample.build(folder.resolve("parted"), inParts(sample, options))) {
            assertThat(parted.info().segments()).hasSize(1);
            parted.verify();
            assertThat(parted.info().bytes())
                    .isLessThan(SegmentBuilder.diskBytes(sample.rows.length, dimension, options));
            Graphs.assertNavigable(parted.graph(), 32);
            Oracle.Outcome outcome = oracle.judge(parted, top(10));
            assertThat(outcome.recall()).isGreaterThanOrEqualTo(0.95);
            assertThat(outcome.computations())
                    .isLessThan(1.2 * oracle.judge(whole, top(10)).computations());
        }
    }

    @Test
    void theSameBudgetGivesTheSameBytesOnAnyNumberOfThreads() throws IOException {
        Sample sample = new Draw(2).ordinary(12_000, 16, Metric.L2);
        BuildOptions options = inParts(sample, sample.options());
        try (NsgIndex one = sample.build(folder.resolve("one"), options.withThreads(1));
                NsgIndex three = sample.build(folder.resolve("three"), options.withThreads(3))) {
            assertThat(folder.resolve("one")
                            .resolve(one.info().segments().getFirst().file()))
                    .hasSameBinaryContentAs(folder.resolve("three")
                            .resolve(three.info().segments().getFirst().file()));
        }
    }

    @Test
    void theDiskAskedForIsThatOfTheLayoutThatAutoWouldTake() {
        BuildOptions auto = BuildOptions.of(Metric.COSINE).withMemory(4L << 30);
        assertThat(disk(100_000, auto)).isEqualTo(disk(100_000, auto.withLayout(Layout.FAST)));
        assertThat(disk(10_000_000, auto))
                .isEqualTo(disk(10_000_000, auto.withLayout(Layout.SMALL)))
                .isLessThan(5L * 10_000_000 * 384 * Float.BYTES / 2);
    }

    @Tag("slow")
    @ParameterizedTest
    @EnumSource
    void awkwardData(Kind kind) throws IOException {
        Sample sample = kind.sample(5, 20_000);
        try (NsgIndex index = sample.build(folder, inParts(sample, sample.options()))) {
            assertThat(index.info().segments()).hasSize(1);
            index.verify();
            assertThat(new Oracle(sample).judge(index, top(10)).recall()).isGreaterThanOrEqualTo(0.95);
        }
    }

    private static BuildOptions inParts(Sample sample, BuildOptions options) {
        long least = SegmentBuilder.leastBytes(sample.rows.length, sample.rows[0].length, options);
        assertThat(least).isLessThan(SegmentBuilder.workingBytes(sample.rows.length, sample.rows[0].length, options));
        return options.withMemory(least);
    }

    private static long disk(long rows, BuildOptions options) {
        return SegmentBuilder.diskBytes(rows, 384, options) + SegmentBuilder.scratchBytes(rows, 384, options);
    }
}
