package io.github.nsg4j.graph;

/** The out-degrees of a graph. */
public record Degrees(double average, int max) {
    public static final Degrees NONE = new Degrees(0, 0);

    private static final int STRETCH = 4096;

    /** Calls back after each stretch of blocks. */
    public static Degrees of(Edges edges, Runnable afterStretch) {
        int[] neighbours = new int[edges.slots()];
        long sum = 0;
        int max = 0;
        for (int node = 0; node < edges.nodes(); node++) {
            int degree = edges.read(node, neighbours);
            sum += degree;
            max = Math.max(max, degree);
            if (node % STRETCH == 0) {
                afterStretch.run();
            }
        }
        return new Degrees((double) sum / edges.nodes(), max);
    }
}
