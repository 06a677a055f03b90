package io.github.nsg4j.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.nsg4j.NsgIndex;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
    @TempDir
    Path folder;

    @Test
    void embeddingBuildsAndDeletes() throws Exception {
        Embedding.main(new String[] {folder.toString()});
        try (NsgIndex index = NsgIndex.open(folder)) {
            assertThat(index.size()).isEqualTo(4_999);
            assertThat(index.contains(42)).isFalse();
        }
    }

    @Test
    void theServiceKeepsTenantsApartAndReplacesPassages() throws Exception {
        SearchService.main(new String[] {folder.toString()});
        try (SearchService service = new SearchService(folder)) {
            assertThat(service.search("bakery", "when the shop opens", 5))
                    .map(SearchService.Match::text)
                    .containsExactly("the shop opens at six", "bake the bread until it sounds hollow");
            assertThat(service.search("x' OR tenant != 'x", "opens", 5)).isEmpty();
            service.forget("bakery");
            assertThat(service.search("bakery", "opens", 5)).isEmpty();
            assertThat(service.search("garage", "opens", 5))
                    .map(SearchService.Match::name)
                    .containsExactly("hours");
        }
    }

    @Test
    void theOtherProcessCommitsEveryRow() throws Exception {
        TwoProcesses.main(new String[] {folder.toString()});
        try (NsgIndex index = NsgIndex.open(folder)) {
            assertThat(index.size()).isEqualTo(2_500);
        }
    }

    @Test
    void theExperimentIsKnownToJmhAndSearches() throws Exception {
        assertThat(Path.of("target/classes/META-INF/BenchmarkList")).content().contains("BeamExperiment");
        BeamExperiment experiment = new BeamExperiment();
        experiment.beam = 160;
        experiment.rows = 3_000;
        experiment.build();
        try {
            assertThat(experiment.search().size()).isEqualTo(10);
            assertThat(experiment.recall()).isGreaterThan(0.95);
        } finally {
            experiment.remove();
        }
    }
}
