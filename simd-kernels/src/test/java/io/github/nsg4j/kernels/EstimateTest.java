package io.github.nsg4j.kernels;

import static io.github.nsg4j.kernels.Codes.GROUP;
import static io.github.nsg4j.kernels.Inputs.AT;
import static io.github.nsg4j.kernels.Inputs.stored;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rotating, encoding and estimating together give an inner product that is right on average over rotations. */
class EstimateTest {
    private static final int ROTATIONS = 1000;
    private static final int ROUNDS = 3;
    private static final int SLOPE_OF_ONE = Float.floatToRawIntBits(1) >>> 16;

    /** Vectors along the axes are the hardest to spread. The last case has fewer bits than dimensions. */
    @ParameterizedTest
    @CsvSource({"128, 4, 0", "128, 4, 0.8", "192, 6, -0.5", "512, 8, 0.6"})
    void estimatesAreUnbiased(int width, int words, float cosine) {
        for (Codes codes : List.of(Kernels.CODES, new ScalarCodes())) {
            Inputs in = new Inputs(width);
            double sum = 0;
            double squares = 0;
            for (int rotation = 0; rotation < ROTATIONS; rotation++) {
                float[] edge = new float[width];
                float[] query = new float[width];
                edge[0] = 1;
                query[0] = cosine;
                query[1] = (float) Math.sqrt(1 - cosine * cosine);
                for (int round = 0; round < ROUNDS; round++) {
                    float[] signs = signs(in);
                    codes.mix(edge.clone(), signs, width, edge);
                    codes.mix(query.clone(), signs, width, query);
                }
                double error = estimate(codes, words, edge, query) - cosine;
                sum += error;
                squares += error * error;
            }
            double deviation = Math.sqrt(squares / ROTATIONS);
            assertThat(deviation).isLessThan(1 / Math.sqrt(32.0 * words));
            assertThat(sum / ROTATIONS).isCloseTo(0, within(4 * deviation / Math.sqrt(ROTATIONS)));
        }
    }

    private static float[] signs(Inputs in) {
        float[] signs = new float[in.size];
        for (int d = 0; d < signs.length; d++) {
            signs[d] = in.random.nextBoolean() ? 1 / 8f : -1 / 8f;
        }
        return signs;
    }

    private static double estimate(Codes codes, int words, float[] edge, float[] query) {
        int[] group = new int[GROUP * (words + 1)];
        group[0] = SLOPE_OF_ONE;
        float[] sums = new float[16];
        codes.encode(new float[edge.length], edge.length, stored(edge), AT, words, group, GROUP, sums);
        int[] planes = new int[Codes.PLANES * words];
        float step = codes.toPlanes(query, words, planes);
        float[] out = new float[GROUP];
        codes.estimate(stored(group), AT, words, planes, step, 0, out, 0);
        return (double) out[0] * sums[0] / sums[1];
    }
}
