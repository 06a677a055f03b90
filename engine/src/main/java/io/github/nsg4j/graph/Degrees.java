package io.github.nsg4j.graph;

/** The out-degrees of a graph. */
public record Degrees(double average, int max) {
    public static final Degrees NONE = new Degrees(0, 0);

    public static Degrees of(Edges edges) {
        int[] neighbours = new int[edges.slots()];
        long total = 0;
        int max = 0;
        for (int node = 0; node < edges.nodes(); node++) {
            int degree = edges.read(node, neighbours);
            total += degree;
            max = Math.max(max, degree);
        }
        return new Degrees((double) total / edges.nodes(), max);
    }
}
