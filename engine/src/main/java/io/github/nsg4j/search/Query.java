package io.github.nsg4j.search;

import static io.github.nsg4j.kernels.Kernels.CODES;
import static io.github.nsg4j.kernels.Kernels.DISTANCES;

import io.github.nsg4j.Metric;
import io.github.nsg4j.graph.Space;
import io.github.nsg4j.kernels.Codes;
import java.util.Arrays;

/** One query in the units of a segment's space. Under the inner product it is at unit length, and is not centred. */
final class Query {
    float[] raw = new float[0];
    float[] normalised = raw;
    int dimension;
    boolean dot;
    double length;
    float centredSquares;

    /** Under the inner product, the score of the rows' mean. */
    float scoreOfMean;

    /** The rotated query's bits, as {@link Codes#toPlanes} writes them, once {@link #quantise} has run. */
    int[] planes = new int[0];

    float planeStep;

    private float[] centred = raw;
    private float[] spare = raw;
    private boolean isRotated;
    private float[] rotated = raw;

    void prepare(Space space, float[] vector) {
        raw = vector;
        dimension = space.dimension();
        dot = space.metric() == Metric.DOT;
        isRotated = false;
        planeStep = 0;
        scoreOfMean = 0;
        if (normalised.length < space.width()) {
            normalised = new float[space.width()];
            centred = new float[space.width()];
            spare = new float[space.width()];
            planes = new int[Codes.PLANES * space.width() / Integer.SIZE];
        }
        if (dot) {
            length = Space.toUnit(raw, dimension, normalised);
            for (int d = 0; d < dimension; d++) {
                scoreOfMean -= normalised[d] * space.mean()[d];
            }
            System.arraycopy(normalised, 0, centred, 0, dimension);
        } else {
            space.normalise(raw, normalised);
            Space.subtract(normalised, space.mean(), centred);
        }
        Arrays.fill(centred, dimension, space.width(), 0);
        centredSquares = DISTANCES.sumOfSquares(centred, space.width());
    }

    float[] rotated(Space space) {
        if (!isRotated) {
            rotated = space.rotation().apply(centred, spare);
            isRotated = true;
        }
        return rotated;
    }

    /** Makes the planes for the codes of edges. */
    void quantise(Space space) {
        if (planeStep == 0) {
            planeStep = CODES.toPlanes(rotated(space), space.codeWords(), planes);
        }
    }

    /** Whether scores can tell rows apart: not when they overflow, nor for the zero vector's products. */
    boolean tellsRowsApart() {
        return dot ? length > 0 : centredSquares < 1e24f;
    }

    void leave() {
        raw = normalised;
    }
}
