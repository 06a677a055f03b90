package io.github.nsg4j.index.merge;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.nsg4j.index.commit.RowCounts;
import io.github.nsg4j.index.flush.SegmentBudget;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MergePolicyTest {
    private static final MergePolicy POLICY = new MergePolicy(Integer.MAX_VALUE);

    private record Size(int liveRows, int deletedRows, boolean isScanned) implements RowCounts {}

    @ParameterizedTest
    @ValueSource(ints = {2, 50, 1400, 6000, 60_000})
    void mergesSettleOnFewSegmentsAndRebuildEachRowSeldom(int largestCommit) {
        Random random = new Random(largestCommit);
        List<Size> segments = new ArrayList<>(List.of(new Size(1_000_000, 0, false)));
        long added = 0;
        long rebuilt = 0;
        for (int commit = 0; commit < 5000 && added < 3_000_000; commit++) {
            int rows = 1 + random.nextInt(largestCommit);
            added += rows;
            segments.add(new Size(rows, 0, !POLICY.isBulk(rows)));
            for (List<Size> chosen = choose(segments); !chosen.isEmpty(); chosen = choose(segments)) {
                chosen.forEach(segments::remove);
                int merged = chosen.stream().mapToInt(Size::liveRows).sum();
                segments.add(new Size(merged, 0, merged < SegmentBudget.GRAPH_ROWS));
                rebuilt += merged;
            }
            assertThat(segments.stream().filter(Size::isScanned).count()).isLessThan(8);
            assertThat(segments.stream().filter(size -> !size.isScanned).count())
                    .isLessThanOrEqualTo(3);
            assertThat(POLICY.isCrowded(segments)).isFalse();
        }
        assertThat(rebuilt).isLessThan(25 * added);
    }

    @Test
    void aSegmentIsRebuiltAtAQuarterDeleted() {
        assertThat(choose(List.of(new Size(7600, 2400, false)))).isEmpty();
        assertThat(choose(List.of(new Size(7500, 2500, false)))).hasSize(1);
        assertThat(choose(List.of(new Size(75, 25, true)))).hasSize(1);
    }

    @Test
    void segmentsThatFillTheMemoryBudgetAreLeftAloneAndCrowdNoWriter() {
        MergePolicy tight = new MergePolicy(10_000);
        List<Size> full = Collections.nCopies(100, new Size(5000, 0, false));
        assertThat(tight.choose(full, Long.MAX_VALUE)).isEmpty();
        assertThat(tight.isCrowded(full)).isFalse();
        assertThat(tight.isBulk(5000)).isTrue();
        assertThat(tight.isCrowded(Collections.nCopies(MergePolicy.MOST_SEGMENTS, new Size(1, 0, true))))
                .isTrue();
    }

    private static List<Size> choose(List<Size> segments) {
        return POLICY.choose(segments, Long.MAX_VALUE);
    }
}
