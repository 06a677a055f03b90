package io.github.nsg4j.index.read;

import static io.github.nsg4j.SearchOptions.top;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.nsg4j.CorruptIndexException;
import io.github.nsg4j.IndexInfo;
import io.github.nsg4j.Layout;
import io.github.nsg4j.Metric;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.index.Samples;
import io.github.nsg4j.store.SectionFile;
import io.github.nsg4j.testing.Draw;
import io.github.nsg4j.testing.Sample;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Searching an index that is larger than its memory. Damage shows which sections a preload has read. */
class MemoryBudgetTest {
    private static final int ROWS = 2500;
    private static final Sample SAMPLE =
            new Draw(1).split(new Draw(1).embedded(ROWS + Draw.QUERIES, 384), Metric.COSINE);

    @TempDir
    static Path original;

    @TempDir
    Path folder;

    private IndexInfo info;

    @BeforeAll
    static void build() throws IOException {
        SAMPLE.write(original, SAMPLE.options().withLayout(Layout.SMALL));
    }

    @BeforeEach
    void copy() throws IOException {
        try (NsgIndex index = NsgIndex.open(original)) {
            index.backUp(folder);
            info = index.info();
        }
    }

    @Test
    void answersDoNotDependOnTheBudget() throws IOException {
        assertThat(info.residentBytes()).isBetween(256L * ROWS, 300L * ROWS);
        try (NsgIndex whole = NsgIndex.open(folder)) {
            for (long memory : new long[] {1, info.bytes() / 4}) {
                try (NsgIndex index = NsgIndex.open(folder, memory)) {
                    index.verify();
                    assertThat(index.searchAll(SAMPLE.queries, top(10)).stream().map(Samples::ids))
                            .isEqualTo(whole.searchAll(SAMPLE.queries, top(10)).stream()
                                    .map(Samples::ids)
                                    .toList());
                }
            }
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> NsgIndex.open(folder, 0))
                .withMessage("memory must be a positive number of bytes, not 0");
    }

    @Test
    void preloadReadsTheFloatsOnlyIfAllFits() throws IOException {
        damage("v.floats");
        assertThat(preloadMeetsDamage(List.of(folder), info.bytes())).isTrue();
        assertThat(preloadMeetsDamage(List.of(folder), info.bytes() * 9 / 10)).isFalse();
        assertThat(preloadMeetsDamage(List.of(folder, original), info.bytes())).isFalse();
    }

    @Test
    void preloadReadsTheCodesIfWalksFit() throws IOException {
        damage("v.codes");
        assertThat(preloadMeetsDamage(List.of(folder), info.residentBytes() + 1000))
                .isTrue();
        assertThat(preloadMeetsDamage(List.of(folder), info.residentBytes() - 1000))
                .isFalse();
    }

    @Test
    void anIndexThatOutgrowsItsMemoryIsReadOnDemandFromTheNextRefresh() throws IOException {
        IndexView before = IndexView.open(List.of(folder), info.bytes());
        try (NsgWriter writer = NsgWriter.open(folder)) {
            for (int row = 0; row < 100; row++) {
                writer.add(ROWS + row, SAMPLE.queries[row]);
            }
            writer.commit();
        }
        IndexView after = Objects.requireNonNull(before.newer(true));
        assertThat(before.parts[0].segment.file.isReadOnDemand()).isFalse();
        assertThat(Stream.of(after.parts).map(part -> part.segment.file.isReadOnDemand()))
                .containsExactly(true, true);
        before.release();
        after.release();
    }

    private static boolean preloadMeetsDamage(List<Path> shards, long memory) throws IOException {
        try (NsgIndex index = NsgIndex.open(shards, memory)) {
            assertThatThrownBy(index::verify).isInstanceOf(CorruptIndexException.class);
            index.preload();
            return false;
        } catch (CorruptIndexException _) {
            return true;
        }
    }

    private void damage(String section) throws IOException {
        Path path = folder.resolve(info.segments().getFirst().file());
        long at;
        try (SectionFile file = SectionFile.open(path)) {
            // The first section starts at 64.
            at = 64 + file.section(section).address() - file.section("v.order").address();
        }
        try (FileChannel channel = FileChannel.open(path, READ, WRITE)) {
            channel.write(ByteBuffer.wrap(new byte[] {1, 2, 3, 4, 5}), at);
        }
    }
}
