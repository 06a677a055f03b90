package io.github.nsg4j;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OptionsTest {
    @Test
    void buildOptionsAreValues() {
        BuildOptions options = BuildOptions.of(Metric.DOT).withDegree(16);
        BuildOptions same = BuildOptions.of(Metric.DOT).withSeed(1).withDegree(16);
        assertThat(options).isEqualTo(same).hasSameHashCodeAs(same).isNotEqualTo(options.withHubs(false));
        assertThat(options.toString()).contains("metric=DOT", "degree=16");
    }

    @Test
    void searchOptionsAreValues() {
        SearchOptions options = SearchOptions.top(3).withExact().withBeam(9);
        SearchOptions same = SearchOptions.top(3).withBeam(9);
        assertThat(options).isEqualTo(same).hasSameHashCodeAs(same).isNotEqualTo(options.withFilter(IdSet.of(1)));
        assertThat(options.toString()).contains("k=3", "beam=9");
    }
}
