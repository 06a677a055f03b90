package io.github.nsg4j.search;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CalibrationTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 9, 10, 100, Integer.MAX_VALUE})
    void fewerMissesNeverAllowMoreDoubt(int k) {
        Effort looser = Effort.missing(k, 1);
        for (double share = 0.9; share > 1e-6; share /= 2) {
            Effort effort = Effort.missing(k, share);
            assertThat(effort.doubt()).isPositive().isLessThan(looser.doubt());
            assertThat(effort.sightings()).isPositive().isGreaterThan(looser.sightings());
            looser = effort;
        }
    }

    @Test
    void itSurvivesBeingStored() {
        Calibration calibration = new Calibration(2, 3, 0.75f, 0.5f, new int[] {7, 1, 9});
        assertThat(Calibration.fromBytes(calibration.toBytes()))
                .usingRecursiveComparison()
                .isEqualTo(calibration);
    }
}
