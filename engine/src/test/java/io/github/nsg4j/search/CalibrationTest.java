package io.github.nsg4j.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.nsg4j.search.Calibration.Curve;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Properties that hold for any measured curves. */
class CalibrationTest {
    private static final int TRIES = 100;
    private static final int[] KS = {1, 2, 9, 10, 11, 50, 100, 1000, Integer.MAX_VALUE};
    private static final double[] RECALLS = {0.01, 0.5, 0.8, 0.9, 0.95, 0.97, 0.99, 0.999, 0.99999, 1};

    private final Random random = new Random(1);

    private Curve curve() {
        float[] missed = new float[random.nextInt(1, 16)];
        float share = random.nextFloat(0.01f, 1);
        for (int rung = 0; rung < missed.length; rung++) {
            missed[rung] = share;
            share *= random.nextInt(4) == 0 ? 1 : random.nextFloat(0.2f, 1);
        }
        return new Curve(missed, random.nextBoolean(), random.nextFloat(0.1f, 1));
    }

    private List<Curve> curves() {
        return Calibration.KS.stream().map(_ -> curve()).toList();
    }

    private Calibration calibration() {
        return new Calibration(curves(), random.nextInt(3));
    }

    @Test
    void moreRecallNeverTakesLessEffortAndAllOfItTakesAScan() {
        for (int i = 0; i < TRIES; i++) {
            Calibration calibration = calibration();
            for (int k : KS) {
                float previous = 0;
                for (double recall : RECALLS) {
                    assertThat(calibration.rung(k, recall)).isNotNaN().isGreaterThanOrEqualTo(previous);
                    previous = calibration.rung(k, recall);
                }
                assertThat(previous).isInfinite();
            }
        }
    }

    @Test
    void noRungIsChosenOnTheFaceOfACliff() {
        Curve ties = new Curve(new float[] {0.3f, 0.3f, 0.3f, 0.3f, 0.3f, 1e-4f}, true, 0.5f);
        Calibration calibration = new Calibration(List.of(ties, ties, ties), 0);
        assertThat(calibration.rung(10, 0.9)).isEqualTo(5);
    }

    @Test
    void aFloorOfMissesIsReachedByItsFirstRung() {
        Curve floored = new Curve(new float[] {0.3f, 0.2f, 0.1f, 0.06f, 0.04f, 0.02f, 0.02f, 0.02f}, false, 0.25f);
        assertThat(new Calibration(List.of(floored, floored, floored), 0).rung(10, 0.95))
                .isEqualTo(5);
    }

    @Test
    void aRungBetweenTwoHasTheRankOfTheHigher() {
        for (int rung = 0; rung < Effort.TOP_RUNG; rung++) {
            assertThat(new Effort().rung(1, rung + 0.1f).rank).isEqualTo(new Effort().rung(1, rung + 1).rank);
        }
    }

    @Test
    void theRungChosenMissedNoMoreThanIsAllowed() {
        for (int i = 0; i < TRIES; i++) {
            List<Curve> curves = curves();
            Calibration calibration = new Calibration(curves, 0);
            for (int which = 0; which < curves.size(); which++) {
                float[] missed = curves.get(which).missed();
                for (double recall : RECALLS) {
                    float rung = calibration.rung(Calibration.KS.get(which), recall);
                    int last = missed.length - 1;
                    boolean extrapolated = rung > last && curves.get(which).complete();
                    if (Float.isFinite(rung) && !extrapolated) {
                        assertThat((double) missed[Math.min(last, (int) Math.ceil(rung))])
                                .isLessThanOrEqualTo(1 - recall);
                    }
                }
            }
        }
    }

    @Test
    void theBestRecallIsWhereScanningStarts() {
        for (int i = 0; i < TRIES; i++) {
            Calibration calibration = calibration();
            for (double recall : RECALLS) {
                boolean scans = Calibration.KS.stream().anyMatch(k -> Float.isInfinite(calibration.rung(k, recall)));
                assertThat(scans).isEqualTo(recall == 1 || recall > calibration.bestRecall());
            }
        }
    }

    @Test
    void itSurvivesBeingStored() {
        for (int i = 0; i < TRIES; i++) {
            Calibration calibration = calibration();
            assertThat(Calibration.fromBytes(calibration.toBytes()))
                    .usingRecursiveComparison()
                    .isEqualTo(calibration);
        }
    }
}
