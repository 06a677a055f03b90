package io.github.nsg4j.bench.engines;

import io.github.nsg4j.Layout;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The engines by name. */
public final class Engines {
    /** The names that {@link #named} knows. */
    public static final String NAMES =
            "nsg, nsg-small, nsg-beam, nsg-predicate, nsg-where, nsg-where-new, nsg-scan, lucene, lucene-int8, "
                    + "lucene-binary, lucene-acorn, lucene-new, lucene-acorn-new, jvector, jvector-pq, hnswlib";

    static {
        // Both peers announce their SIMD support in the middle of the results.
        Logger.getLogger("").setLevel(Level.WARNING);
    }

    private Engines() {}

    /** Takes 0 for the engine's own degree or build beam. Only nsg4j has a layout. */
    public static Engine named(String name, Layout layout, int degree, int buildBeam) {
        if (degree < 0 || buildBeam < 0) {
            throw new IllegalArgumentException("degree and buildBeam must be positive, or 0 for the engine's own");
        }
        return switch (name) {
            case "nsg" -> new NsgEngine(NsgEngine.Style.RECALL, layout, degree, buildBeam);
            case "nsg-small" -> new NsgEngine(NsgEngine.Style.RECALL, Layout.SMALL, degree, buildBeam);
            case "nsg-beam" -> new NsgEngine(NsgEngine.Style.BEAM, layout, degree, buildBeam);
            case "nsg-predicate" -> new NsgEngine(NsgEngine.Style.PREDICATE, layout, degree, buildBeam);
            case "nsg-where" -> new NsgEngine(NsgEngine.Style.WHERE, layout, degree, buildBeam);
            case "nsg-where-new" -> new NsgEngine(NsgEngine.Style.NEW_WHERE, layout, degree, buildBeam);
            case "nsg-scan" -> new NsgEngine(NsgEngine.Style.SCAN, layout, degree, buildBeam);
            case "lucene" -> new LuceneEngine(LuceneEngine.Style.FLOATS, degree, buildBeam);
            case "lucene-int8" -> new LuceneEngine(LuceneEngine.Style.BYTES, degree, buildBeam);
            case "lucene-acorn" -> new LuceneEngine(LuceneEngine.Style.ACORN, degree, buildBeam);
            case "lucene-binary" -> new LuceneEngine(LuceneEngine.Style.BITS, degree, buildBeam);
            case "lucene-new" -> new LuceneEngine(LuceneEngine.Style.NEW_RANGE, degree, buildBeam);
            case "lucene-acorn-new" -> new LuceneEngine(LuceneEngine.Style.ACORN_NEW_RANGE, degree, buildBeam);
            case "jvector" -> new JVectorEngine(false, degree, buildBeam);
            case "jvector-pq" -> new JVectorEngine(true, degree, buildBeam);
            case "hnswlib" -> new HnswlibEngine(degree, buildBeam);
            default -> throw new IllegalArgumentException("there is no engine '" + name + "'; there are " + NAMES);
        };
    }
}
