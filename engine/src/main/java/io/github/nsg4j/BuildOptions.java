package io.github.nsg4j;

import io.github.nsg4j.store.Machine;
import java.util.Objects;

/**
 * How an index is built. Immutable: each {@code with} method gives a copy. All but the threads, the memory and the
 * listener are stored in the index and used again when it is reopened.
 */
public final class BuildOptions {
    private static final long LEAST_MEMORY = 1 << 20;

    private final Values values;

    private BuildOptions(Values values) {
        this.values = values;
    }

    /** The defaults for a metric. */
    public static BuildOptions of(Metric metric) {
        return new BuildOptions(new Values(Objects.requireNonNull(metric)));
    }

    /** How distance is measured. */
    public Metric metric() {
        return values.metric;
    }

    /** How graphs are laid out; {@link Layout#FAST} by default. */
    public Layout layout() {
        return values.layout;
    }

    /** A copy with another {@link #layout()}. */
    public BuildOptions withLayout(Layout layout) {
        Values copy = values.copy();
        copy.layout = Objects.requireNonNull(layout);
        return new BuildOptions(copy);
    }

    /** The most edges leaving a node, the paper's R: 2 to 1,024, or 0 for the layout's default. */
    public int degree() {
        return values.degree;
    }

    /** A copy with another {@link #degree()}. */
    public BuildOptions withDegree(int degree) {
        Values copy = values.copy();
        copy.degree = degree == 0 ? 0 : inRange("degree", degree, 2, 1024);
        return new BuildOptions(copy);
    }

    /** The threads a build uses; all cores by default. The result does not depend on it. */
    public int threads() {
        return values.threads;
    }

    /** A copy with another {@link #threads()}. */
    public BuildOptions withThreads(int threads) {
        Values copy = values.copy();
        copy.threads = inRange("threads", threads, 1, 4096);
        return new BuildOptions(copy);
    }

    /**
     * The resident bytes a build may use, mapped pages included; more rows than fit become several segments. By
     * default, 70% of the memory of the machine or container.
     */
    public long memory() {
        return values.memory;
    }

    /** A copy with another {@link #memory()}. */
    public BuildOptions withMemory(long memory) {
        if (memory < LEAST_MEMORY) {
            throw new IllegalArgumentException("memory must be at least 1 MiB, not " + memory + " bytes");
        }
        Values copy = values.copy();
        copy.memory = memory;
        return new BuildOptions(copy);
    }

    /** The seed of every random choice. The same rows and seed give the same bytes. */
    public long seed() {
        return values.seed;
    }

    /** A copy with another {@link #seed()}. */
    public BuildOptions withSeed(long seed) {
        Values copy = values.copy();
        copy.seed = seed;
        return new BuildOptions(copy);
    }

    /** Hears how far {@code commit} and {@code compact} have come. Background merges are silent. */
    public ProgressListener progress() {
        return values.progress;
    }

    /** A copy with another {@link #progress()}. */
    public BuildOptions withProgress(ProgressListener progress) {
        Values copy = values.copy();
        copy.progress = Objects.requireNonNull(progress);
        return new BuildOptions(copy);
    }

    /** Whether searches start from spread-out hubs as well as the navigating node; true by default. */
    public boolean hubs() {
        return values.hubs;
    }

    /** A copy with another {@link #hubs()}. */
    public BuildOptions withHubs(boolean hubs) {
        Values copy = values.copy();
        copy.hubs = hubs;
        return new BuildOptions(copy);
    }

    /** Whether slots that the MRNG rule leaves empty are filled by relaxing it; true by default. */
    public boolean relaxedRule() {
        return values.relaxedRule;
    }

    /** A copy with another {@link #relaxedRule()}. */
    public BuildOptions withRelaxedRule(boolean relaxedRule) {
        Values copy = values.copy();
        copy.relaxedRule = relaxedRule;
        return new BuildOptions(copy);
    }

    /** Whether searches score neighbours by exact vectors instead of codes; false by default. */
    public boolean exactScoring() {
        return values.exactScoring;
    }

    /** A copy with another {@link #exactScoring()}. */
    public BuildOptions withExactScoring(boolean exactScoring) {
        Values copy = values.copy();
        copy.exactScoring = exactScoring;
        return new BuildOptions(copy);
    }

    /** The neighbours a node has in the kNN graph, the paper's K, or 0 for the default. */
    public int knn() {
        return values.knn;
    }

    /** A copy with another {@link #knn()}. */
    public BuildOptions withKnn(int knn) {
        Values copy = values.copy();
        copy.knn = inRange("knn", knn, 0, 1024);
        return new BuildOptions(copy);
    }

    /** The pool size of the build's searches, the paper's L, or 0 for the default. */
    public int buildBeam() {
        return values.buildBeam;
    }

    /** A copy with another {@link #buildBeam()}. */
    public BuildOptions withBuildBeam(int buildBeam) {
        Values copy = values.copy();
        copy.buildBeam = inRange("the build beam", buildBeam, 0, 65_536);
        return new BuildOptions(copy);
    }

    /** The most candidates the MRNG rule looks at, the paper's C, or 0 for the default. */
    public int candidates() {
        return values.candidates;
    }

    /** A copy with another {@link #candidates()}. */
    public BuildOptions withCandidates(int candidates) {
        Values copy = values.copy();
        copy.candidates = inRange("candidates", candidates, 0, 65_536);
        return new BuildOptions(copy);
    }

    private static int inRange(String name, int value, int least, int most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(name + " must be from " + least + " to " + most + ", not " + value);
        }
        return value;
    }

    /** Changed only before it is stored in the final field, which publishes it safely. */
    private static final class Values {
        final Metric metric;
        Layout layout = Layout.FAST;
        int degree;
        int threads = Runtime.getRuntime().availableProcessors();
        long memory = Machine.memory() / 10 * 7;
        long seed = 1;
        ProgressListener progress = (step, done, total) -> {};
        boolean hubs = true;
        boolean relaxedRule = true;
        boolean exactScoring;
        int knn;
        int buildBeam;
        int candidates;

        Values(Metric metric) {
            this.metric = metric;
        }

        Values copy() {
            Values copy = new Values(metric);
            copy.layout = layout;
            copy.degree = degree;
            copy.threads = threads;
            copy.memory = memory;
            copy.seed = seed;
            copy.progress = progress;
            copy.hubs = hubs;
            copy.relaxedRule = relaxedRule;
            copy.exactScoring = exactScoring;
            copy.knn = knn;
            copy.buildBeam = buildBeam;
            copy.candidates = candidates;
            return copy;
        }
    }
}
