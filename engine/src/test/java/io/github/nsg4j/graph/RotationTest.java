package io.github.nsg4j.graph;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.nsg4j.testing.Oracle;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RotationTest {
    @ParameterizedTest
    @ValueSource(ints = {64, 128, 192, 256, 320, 832, 1536, 16_384})
    void axesStayOrthonormalAndAreSpreadOut(int width) {
        Rotation rotation = new Rotation(width, 1);
        int step = width <= 320 ? 1 : width / 100;
        float[][] images = IntStream.iterate(0, axis -> axis < width, axis -> axis + step)
                .mapToObj(axis -> image(rotation, width, axis))
                .toArray(float[][]::new);
        double worstProduct = 0;
        double largest = 0;
        for (int a = 0; a < images.length; a++) {
            for (int b = 0; b <= a; b++) {
                worstProduct =
                        Math.max(worstProduct, Math.abs(Oracle.product(images[a], images[b]) - (a == b ? 1 : 0)));
            }
            for (float value : images[a]) {
                largest = Math.max(largest, Math.abs(value));
            }
        }
        assertThat(worstProduct).isLessThan(1e-6);
        assertThat(largest * Math.sqrt(width))
                .as("the largest coordinate, in standard deviations")
                .isLessThan(7);
    }

    @Test
    void theSeedDecides() {
        assertThat(image(new Rotation(128, 1), 128, 0))
                .isEqualTo(image(new Rotation(128, 1), 128, 0))
                .isNotEqualTo(image(new Rotation(128, 2), 128, 0));
    }

    private static float[] image(Rotation rotation, int width, int axis) {
        float[] values = new float[width];
        values[axis] = 1;
        return rotation.apply(values, new float[width]);
    }
}
