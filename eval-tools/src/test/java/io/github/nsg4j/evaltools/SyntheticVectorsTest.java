package io.github.nsg4j.evaltools;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SyntheticVectorsTest {
    @Test
    void theSeedDeterminesTheVectors() {
        float[][] vectors = new SyntheticVectors(17, 5).next(50);
        assertThat(vectors).hasDimensions(50, 17).isDeepEqualTo(new SyntheticVectors(17, 5).next(50));
        assertThat(vectors[0]).isNotEqualTo(vectors[1]).isNotEqualTo(new SyntheticVectors(17, 6).next());
    }
}
