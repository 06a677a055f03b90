package io.github.nsg4j.build;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Layout;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.testing.Draw;
import io.github.nsg4j.testing.Kind;
import io.github.nsg4j.testing.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The same rows and seed give the same bytes, on any number of threads. */
class RepeatableBuildTest {
    @TempDir
    Path parent;

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "HAMMING")
    void eachMetric(Metric metric) throws IOException {
        Sample sample = withCopies(new Draw(1).ordinary(6000, 40, metric));
        assertRepeatable(sample, sample.options());
    }

    @Tag("slow")
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "HAMMING")
    void eachMetricWithManyRows(Metric metric) throws IOException {
        Sample sample = withCopies(new Draw(2).ordinary(100_000, 40, metric));
        assertRepeatable(sample, sample.options());
    }

    @Test
    void tiedDistancesInTheSmallLayout() throws IOException {
        Sample sample = Kind.ONE_HOT_FIELDS.sample(1, 4000);
        assertRepeatable(sample, sample.options().withLayout(Layout.SMALL));
    }

    @Test
    void thePapersOptions() throws IOException {
        Sample sample = new Draw(3).ordinary(3000, 16, Metric.L2);
        assertRepeatable(
                sample,
                sample.options()
                        .withHubs(false)
                        .withRelaxedRule(false)
                        .withExactScoring(true)
                        .withKnn(20));
    }

    @Test
    void anotherSeedGivesOtherBytes() throws IOException {
        Sample sample = new Draw(4).ordinary(2000, 16, Metric.L2);
        assertThat(Files.mismatch(
                        segment(sample, sample.options().withSeed(1)),
                        segment(sample, sample.options().withSeed(2))))
                .isNotNegative();
    }

    /** Threads race to name the first row of each repeated vector. */
    private static Sample withCopies(Sample sample) {
        return sample.withRows(Draw.stack(sample.rows, Draw.repeat(Arrays.copyOf(sample.rows, 300), 10)));
    }

    private void assertRepeatable(Sample sample, BuildOptions options) throws IOException {
        Path alone = segment(sample, options.withThreads(1));
        for (int threads : new int[] {2, 8}) {
            assertThat(Files.mismatch(alone, segment(sample, options.withThreads(threads))))
                    .as("the first byte that differs on %d threads", threads)
                    .isEqualTo(-1);
        }
    }

    private Path segment(Sample sample, BuildOptions options) throws IOException {
        Path folder = Files.createTempDirectory(parent, "index");
        try (NsgIndex index = sample.build(folder, options)) {
            assertThat(index.info().segments()).hasSize(1);
            return folder.resolve(index.info().segments().getFirst().file());
        }
    }
}
