package io.github.nsg4j;

import io.github.nsg4j.store.Machine;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How an index is built. Immutable: each {@code with} method gives a copy. All but the threads and the listener
 * are stored in the index and used again when it is reopened.
 */
public final class BuildOptions {
    private static final long LEAST_MEMORY = 1 << 20;
    private static final ProgressListener SILENT = (step, done, total) -> {};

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

    /** How graphs are laid out; {@link Layout#AUTO} by default. */
    public Layout layout() {
        return values.layout;
    }

    /** A copy with another {@link #layout()}. */
    public BuildOptions withLayout(Layout layout) {
        return with(copy -> copy.layout = Objects.requireNonNull(layout));
    }

    /** The precision of the rows that are added: {@link Storage#FLOAT32} by default, and bits under Hamming. */
    public Storage storage() {
        return values.storage;
    }

    /** A copy with another {@link #storage()}. */
    public BuildOptions withStorage(Storage storage) {
        if ((Objects.requireNonNull(storage) == Storage.BITS) != (values.metric == Metric.HAMMING)) {
            throw new IllegalArgumentException("bits are the storage of the Hamming metric and of no other, so "
                    + storage + " does not go with " + values.metric);
        }
        return with(copy -> copy.storage = storage);
    }

    /** The most edges leaving a node, the paper's R: 2 to 1,024, or 0 for the default of 32. */
    public int degree() {
        return values.degree;
    }

    /** A copy with another {@link #degree()}. */
    public BuildOptions withDegree(int degree) {
        return with(copy -> copy.degree = degree == 0 ? 0 : inRange("degree", degree, 2, 1024));
    }

    /** The threads a build uses; all cores by default. The result does not depend on it. */
    public int threads() {
        return values.threads;
    }

    /** A copy with another {@link #threads()}. */
    public BuildOptions withThreads(int threads) {
        return with(copy -> copy.threads = inRange("threads", threads, 1, 4096));
    }

    /**
     * The resident bytes a build may use, mapped pages included. More rows than fit are built in parts, into one graph
     * if the budget has a few hundred bytes for each, and otherwise into several segments. By default, 70% of the
     * memory of the machine or container. The index keeps any other budget for its later commits
     * and merges, on every machine that has that much.
     */
    public long memory() {
        return values.memory;
    }

    /** A copy with another {@link #memory()}. */
    public BuildOptions withMemory(long memory) {
        if (memory < LEAST_MEMORY) {
            throw new IllegalArgumentException("memory must be at least 1 MiB, not " + memory + " bytes");
        }
        return with(copy -> copy.memory = memory);
    }

    /** The seed of every random choice. The same rows and seed give the same bytes. */
    public long seed() {
        return values.seed;
    }

    /** A copy with another {@link #seed()}. */
    public BuildOptions withSeed(long seed) {
        return with(copy -> copy.seed = seed);
    }

    /** Hears how far {@code commit} and {@code compact} have come. Background merges are silent. */
    public ProgressListener progress() {
        return values.progress;
    }

    /** A copy with another {@link #progress()}. */
    public BuildOptions withProgress(ProgressListener progress) {
        return with(copy -> copy.progress = Objects.requireNonNull(progress));
    }

    /** Whether searches start from spread-out hubs as well as the navigating node; true by default. */
    public boolean hubs() {
        return values.hubs;
    }

    /** A copy with another {@link #hubs()}. */
    public BuildOptions withHubs(boolean hubs) {
        return with(copy -> copy.hubs = hubs);
    }

    /** Whether slots that the MRNG rule leaves empty are filled by relaxing it; true by default. */
    public boolean relaxedRule() {
        return values.relaxedRule;
    }

    /** A copy with another {@link #relaxedRule()}. */
    public BuildOptions withRelaxedRule(boolean relaxedRule) {
        return with(copy -> copy.relaxedRule = relaxedRule);
    }

    /** Whether searches score neighbours by exact vectors instead of codes; false by default. */
    public boolean exactScoring() {
        return values.exactScoring;
    }

    /** A copy with another {@link #exactScoring()}. */
    public BuildOptions withExactScoring(boolean exactScoring) {
        return with(copy -> copy.exactScoring = exactScoring);
    }

    /** The neighbours a node has in the kNN graph, the paper's K, or 0 for the default. */
    public int knn() {
        return values.knn;
    }

    /** A copy with another {@link #knn()}. */
    public BuildOptions withKnn(int knn) {
        return with(copy -> copy.knn = inRange("knn", knn, 0, 1024));
    }

    /** The pool size of the build's searches, the paper's L, or 0 for the default. */
    public int buildBeam() {
        return values.buildBeam;
    }

    /** A copy with another {@link #buildBeam()}. */
    public BuildOptions withBuildBeam(int buildBeam) {
        return with(copy -> copy.buildBeam = inRange("the build beam", buildBeam, 0, 65_536));
    }

    /** The most candidates the MRNG rule looks at, the paper's C, or 0 for the default. */
    public int candidates() {
        return values.candidates;
    }

    /** A copy with another {@link #candidates()}. */
    public BuildOptions withCandidates(int candidates) {
        return with(copy -> copy.candidates = inRange("candidates", candidates, 0, 65_536));
    }

    /** Whether every setting is the same; a listener counts by identity. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BuildOptions that && settings().equals(that.settings());
    }

    /** Agrees with {@link #equals}. */
    @Override
    public int hashCode() {
        return settings().hashCode();
    }

    /** Lists the settings, for logs. */
    @Override
    public String toString() {
        return "BuildOptions" + settings();
    }

    private List<Map.Entry<String, Object>> settings() {
        return List.of(
                Map.entry("metric", values.metric),
                Map.entry("layout", values.layout),
                Map.entry("storage", values.storage),
                Map.entry("degree", values.degree),
                Map.entry("threads", values.threads),
                Map.entry("memory", values.memory),
                Map.entry("seed", values.seed),
                Map.entry("progress", values.progress),
                Map.entry("hubs", values.hubs),
                Map.entry("relaxedRule", values.relaxedRule),
                Map.entry("exactScoring", values.exactScoring),
                Map.entry("knn", values.knn),
                Map.entry("buildBeam", values.buildBeam),
                Map.entry("candidates", values.candidates));
    }

    private BuildOptions with(Consumer<Values> change) {
        Values copy = values.copy();
        change.accept(copy);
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
        Layout layout = Layout.AUTO;
        Storage storage;
        int degree;
        int threads = Runtime.getRuntime().availableProcessors();
        long memory = Machine.memory() / 10 * 7;
        long seed = 1;
        ProgressListener progress = SILENT;
        boolean hubs = true;
        boolean relaxedRule = true;
        boolean exactScoring;
        int knn;
        int buildBeam;
        int candidates;

        Values(Metric metric) {
            this.metric = metric;
            storage = metric == Metric.HAMMING ? Storage.BITS : Storage.FLOAT32;
        }

        Values copy() {
            Values copy = new Values(metric);
            copy.layout = layout;
            copy.storage = storage;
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
