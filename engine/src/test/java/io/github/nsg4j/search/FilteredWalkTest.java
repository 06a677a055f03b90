package io.github.nsg4j.search;

import static io.github.nsg4j.SearchOptions.top;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nsg4j.IdSet;
import io.github.nsg4j.Layout;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.testing.Draw;
import io.github.nsg4j.testing.Oracle;
import io.github.nsg4j.testing.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where the passing rows lie far from the query, a search walks among them and reads few. */
class FilteredWalkTest {
    private static final int ROWS = 60_000;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"FAST, 32", "SMALL, 72"})
    void aDistantThirdOfTheRows(Layout layout, int dimension) throws IOException {
        Draw draw = new Draw(1);
        Sample all = draw.split(draw.embedded(ROWS + Draw.QUERIES, dimension), Metric.L2);
        Sample sample = all.withQueries(
                Arrays.stream(all.queries).filter(query -> query[0] < 0).toArray(float[][]::new));
        BitSet passing = new BitSet();
        IntStream.range(0, ROWS)
                .boxed()
                .sorted(Comparator.comparingDouble(row -> -sample.rows[row][0]))
                .limit(ROWS / 3)
                .forEach(passing::set);
        Oracle oracle = new Oracle(sample);
        try (NsgIndex index = sample.build(folder, sample.options().withLayout(layout))) {
            for (SearchOptions options : List.of(
                    top(10).withFilter(IdSet.of(passing.stream().asLongStream())),
                    top(10).withFilter(id -> passing.get((int) id)))) {
                Oracle.Outcome outcome = oracle.judge(index, options, id -> passing.get((int) id));
                assertThat(outcome.recall()).isGreaterThanOrEqualTo(0.95);
                assertThat(outcome.computations()).isLessThan(passing.cardinality() / 8.0);
            }
        }
    }
}
