package io.github.nsg4j.index.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.github.nsg4j.Filter;
import io.github.nsg4j.Hits;
import io.github.nsg4j.IndexInfo;
import io.github.nsg4j.NsgIndex;
import io.github.nsg4j.NsgWriter;
import io.github.nsg4j.Row;
import io.github.nsg4j.SearchOptions;
import io.github.nsg4j.SegmentPlan;
import io.github.nsg4j.index.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResultsTest {
    private static final int ROWS = 6000;
    private static final SearchOptions ALL = SearchOptions.top(ROWS).withExact();

    @TempDir
    static Path shared;

    private static NsgIndex index;

    /** A cell's rows lie together and a lot's are scattered. There is a graph with deletions, and a small segment. */
    @BeforeAll
    static void build() throws IOException {
        try (NsgWriter writer = Samples.writer(shared, 0)) {
            for (int id = 0; id < ROWS; id++) {
                writer.add(row(id));
            }
            writer.commit();
            for (int id = 0; id < 100; id++) {
                writer.add(row(id));
            }
            writer.commit();
        }
        index = NsgIndex.open(shared);
    }

    @AfterAll
    static void close() {
        index.close();
    }

    @Test
    void hitsBringTheirRowsFromTheCommitThatWasSearched(@TempDir Path folder) throws IOException {
        try (NsgWriter writer = Samples.writer(folder, 0);
                NsgIndex live = NsgIndex.open(folder)) {
            writer.add(row(1).withPayload(new byte[] {7}));
            writer.commit();
            live.refresh();
            SearchOptions options =
                    SearchOptions.top(3).withKeys().withPayloads().withVectors().withAttributes("lot");
            Hits hits = live.search(Samples.vector(1), options);
            Hits bare = live.search(Samples.vector(1), 3);
            assertThat(live.search(Samples.vector(1), options.withAllAttributes())
                            .attributes(0))
                    .containsOnlyKeys("lot", "cell");
            assertThatThrownBy(() -> live.search(Samples.vector(1), options.withAttributes("lto")))
                    .hasMessageContaining("no attribute \"lto\"; it has cell, lot");
            long generation = live.generation();
            writer.deleteAll();
            writer.commit();
            live.refresh();
            assertThat(live.generation()).isEqualTo(generation + 1);
            assertThat(hits.key(0)).contains("k1");
            assertThat(hits.payload(0)).containsExactly(7);
            assertThat(hits.vector(0)).isEqualTo(Samples.vector(1));
            assertThat(hits.attributes(0)).isEqualTo(Map.of("lot", 1L));
            assertThatThrownBy(() -> bare.payload(0))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("withPayloads");
        }
    }

    @ParameterizedTest
    @CsvSource({"cell, 5, 1", "cell, 10, 3", "lot, 10, 1", "lot, 4, 6", "cell, 500, 2"})
    void groupsAgreeWithAPlainGroupingOfAllRows(String attribute, int k, int rowsEach) {
        SearchOptions grouped = SearchOptions.top(k).withGroups(attribute, rowsEach);
        long found = 0;
        long wanted = 0;
        for (int i = 1; i <= (k > 100 ? 3 : 100); i++) {
            float[] query = Samples.vector(-i);
            List<Long> truth = plainGroups(query, attribute).values().stream()
                    .limit(k)
                    .flatMap(ids -> ids.stream().limit(rowsEach))
                    .toList();
            assertThat(Samples.ids(index.search(query, grouped.withExact()))).isEqualTo(truth);
            Hits hits = index.search(query, grouped);
            assertThat(hits.group(0)).isEqualTo(valueOf(hits.id(0), attribute));
            found += Samples.ids(hits).stream().filter(truth::contains).count();
            wanted += truth.size();
        }
        assertThat((double) found / wanted).isGreaterThanOrEqualTo(0.95);
    }

    @Test
    void pagesOfRowsOrGroupsNeitherRepeatNorSkip() {
        float[] query = Samples.vector(-1);
        SearchOptions sloppy = SearchOptions.top(50).withRecall(0.5);
        List<Long> near = pages(query, sloppy.withMaxDistance(2), Hits::id);
        assertThat(near)
                .doesNotHaveDuplicates()
                .containsAll(Samples.ids(index.search(query, sloppy.withMaxDistance(2))));
        Filter some = Filter.less("lot", 40);
        assertThat(pages(query, sloppy.withFilter(some), Hits::id))
                .containsExactlyInAnyOrderElementsOf(index.ids(some).boxed().toList());
        assertThat(pages(query, SearchOptions.top(700).withExact(), Hits::id))
                .isEqualTo(Samples.ids(index.search(query, ALL)));
        assertThat(pages(query, SearchOptions.top(7).withGroups("cell", 1).withExact(), Hits::group))
                .isEqualTo(List.copyOf(plainGroups(query, "cell").keySet()));
    }

    @Test
    void shardsThatShareIdsArePagedApart() throws IOException {
        try (NsgIndex twice = NsgIndex.open(List.of(shared, shared))) {
            SearchOptions one = SearchOptions.top(1).withExact();
            Hits second = twice.search(Samples.vector(5), one.after(twice.search(Samples.vector(5), one)));
            assertThat(List.of(second.id(0), second.shard(0))).isEqualTo(List.of(5L, 1));
            assertThat(twice.neighbours(5, one).shard(0)).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.5, 1})
    void diverseHitsAreThoseOfMaximalMarginalRelevance(double weight) {
        for (int i = 1; i <= 10; i++) {
            float[] query = Samples.vector(-i);
            List<Long> left = new ArrayList<>(
                    Samples.ids(index.search(query, SearchOptions.top(30).withExact())));
            List<Long> picks = new ArrayList<>(List.of(left.removeFirst()));
            while (picks.size() < 6) {
                Long next = Collections.min(
                        left,
                        Comparator.comparingDouble(id -> (1 - weight) * distance(query, id)
                                - weight
                                        * picks.stream()
                                                .mapToDouble(pick -> distance(Samples.vector(pick), id))
                                                .min()
                                                .orElseThrow()));
                left.remove(next);
                picks.add(next);
            }
            assertThat(Samples.ids(index.search(
                            query, SearchOptions.top(6).withDiversity(weight).withExact())))
                    .isEqualTo(picks);
        }
    }

    @Test
    void neighboursLeaveOutTheRowItself() {
        for (long id : new long[] {5, 500}) {
            List<Long> nearest = Samples.ids(index.search(Samples.vector(id), ALL));
            assertThat(Samples.ids(index.neighbours(id, SearchOptions.top(5).withExact())))
                    .isEqualTo(nearest.subList(1, 6));
            assertThat(Samples.ids(index.neighbours("k" + id, SearchOptions.top(5))))
                    .hasSize(5)
                    .doesNotContain(id);
        }
        assertThatThrownBy(() -> index.neighbours("k", ALL))
                .isInstanceOf(NoSuchElementException.class)
                .hasMessageContaining("\"k\"");
    }

    @Test
    void aSearchThatRunsOutOfTimeGivesItsBestSoFarAndSaysSo() {
        float[] query = Samples.vector(-1);
        SearchOptions top = SearchOptions.top(5);
        for (SearchOptions options : List.of(
                top,
                top.withBeam(500),
                top.withExact(),
                top.withFilter(id -> id % 2 == 0),
                top.withFilter(Filter.less("lot", 600)),
                top.withGroups("cell", 2),
                top.withDiversity(0.5),
                SearchOptions.within(9))) {
            Hits late = index.search(query, options.withTimeLimit(Duration.ZERO).withPlans());
            Hits whole = index.search(query, options);
            assertThat(late.isPartial()).as("%s", options).isTrue();
            assertThat(whole.isPartial()).as("%s", options).isFalse();
            assertThat(late.plans()).as("%s", options).hasSize(1);
            assertThat(late.distanceComputations()).as("%s", options).isLessThan(100);
            assertThat((double) late.distance(0)).isCloseTo(distance(query, late.id(0)), within(1e-4));
            for (Duration ample : List.of(Duration.ofHours(1), ChronoUnit.FOREVER.getDuration())) {
                Hits inTime = index.search(query, options.withTimeLimit(ample));
                assertThat(inTime.isPartial()).isFalse();
                assertThat(Samples.ids(inTime)).isEqualTo(Samples.ids(whole));
            }
        }
    }

    @Test
    void aDeadlineStopsASearchInsideASegment() {
        Duration limit = Duration.ofMillis(50);
        AtomicInteger asked = new AtomicInteger();
        LongPredicate stallsOnce = _ -> {
            if (asked.incrementAndGet() == 1000) {
                assertDoesNotThrow(() -> Thread.sleep(limit.multipliedBy(2)));
            }
            return true;
        };
        for (SearchOptions options :
                List.of(SearchOptions.top(5).withExact(), SearchOptions.top(5).withBeam(5000))) {
            asked.set(0);
            Hits hits = index.search(
                    Samples.vector(-1), options.withFilter(stallsOnce).withTimeLimit(limit));
            assertThat(hits.isPartial()).isTrue();
            assertThat(hits.size()).isPositive();
            assertThat(hits.hops()).isLessThan(1500);
            assertThat(hits.distanceComputations()).isLessThan(ROWS / 2);
        }
    }

    @Test
    void plansNameEachSegmentAndItsMethod() {
        SearchOptions top = SearchOptions.top(5).withPlans();
        Hits hits = index.search(Samples.vector(-1), top.withBeam(10));
        assertThat(hits.plans())
                .map(SegmentPlan::file)
                .isEqualTo(index.info().segments().stream()
                        .map(IndexInfo.Segment::file)
                        .toList());
        assertThat(hits.plans()).map(SegmentPlan::plan).containsExactly("walk", "scan");
        assertThat(hits.plans().getFirst().hops()).isEqualTo(hits.hops());
        assertThat(hits.plans().stream()
                        .mapToLong(SegmentPlan::distanceComputations)
                        .sum())
                .isEqualTo(hits.distanceComputations());
        assertThat(index.search(Samples.vector(-1), top.withFilter(Filter.equal("lot", 500)))
                        .plans())
                .map(SegmentPlan::plan)
                .containsExactly("scan");
        assertThat(index.search(Samples.vector(-1), top.withBeam(10).withFilter(_ -> false))
                        .plans())
                .map(SegmentPlan::plan)
                .containsExactly("walk then scan", "scan");
        float[] far = Samples.vector(-1);
        far[0] = 20;
        assertThat(index.search(far, top).plans().getFirst().plan()).isEqualTo("survey");
    }

    @Test
    void arrangementsThatMakeNoSenseAreRefused(@TempDir Path folder) throws IOException {
        SearchOptions top = SearchOptions.top(5);
        assertThatThrownBy(() -> top.withGroups("cell", 0)).hasMessageContaining("at least 1 row");
        assertThatThrownBy(() -> top.withDiversity(Double.NaN)).hasMessageContaining("from 0 to 1");
        assertThatThrownBy(() -> top.withDiversity(0.5, 4)).hasMessageContaining("at least k");
        assertThatThrownBy(() -> top.withDiversity(0.5).withGroups("cell", 1)).hasMessageContaining("not both");
        assertThatThrownBy(() -> index.search(Samples.vector(0), top.withGroups("cel", 1)))
                .hasMessageContaining("no attribute");
        try (NsgWriter writer = Samples.writer(folder, 0)) {
            writer.add(Row.of(1, Samples.vector(1)).with("tags", List.of("a")).with("cell", "text"));
            writer.commit();
        }
        try (NsgIndex both = NsgIndex.open(List.of(shared, folder))) {
            assertThatThrownBy(() -> both.search(Samples.vector(0), top.withGroups("tags", 1)))
                    .hasMessageContaining("a list of text");
            assertThatThrownBy(() -> both.search(Samples.vector(0), top.withGroups("cell", 1)))
                    .hasMessageContaining("different types");
        }
    }

    private static <T> List<T> pages(float[] query, SearchOptions options, BiFunction<Hits, Integer, T> part) {
        List<T> all = new ArrayList<>();
        for (Hits page = index.search(query, options);
                page.size() > 0;
                page = index.search(query, options.after(page))) {
            for (int i = 0; i < page.size(); i++) {
                all.add(part.apply(page, i));
            }
        }
        return all;
    }

    private static Map<Optional<Object>, List<Long>> plainGroups(float[] query, String attribute) {
        return Samples.ids(index.search(query, ALL)).stream()
                .collect(Collectors.groupingBy(id -> valueOf(id, attribute), LinkedHashMap::new, Collectors.toList()));
    }

    private static Optional<Object> valueOf(long id, String attribute) {
        if (attribute.equals("lot")) {
            return Optional.of(id % 700);
        }
        float[] vector = Samples.vector(id);
        return id % 50 == 0 ? Optional.empty() : Optional.of(10L * Math.round(vector[0]) + Math.round(vector[1]));
    }

    private static Row row(long id) {
        return Row.of("k" + id, Samples.vector(id))
                .with("cell", valueOf(id, "cell").orElse(null))
                .with("lot", id % 700);
    }

    private static double distance(float[] from, long id) {
        float[] to = Samples.vector(id);
        return Math.sqrt(IntStream.range(0, to.length)
                .mapToDouble(d -> Math.pow(from[d] - to[d], 2))
                .sum());
    }
}
