package io.github.nsg4j.index.segment;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Layout;
import io.github.nsg4j.Metric;
import io.github.nsg4j.store.Bytes;
import io.github.nsg4j.store.Machine;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The build options that an index remembers.
 *
 * <pre>
 * layout (1) | hubs (1) | relaxed rule (1) | exact scoring (1) | degree (4) | K (4) | L (4) | C (4) | seed (8)
 * memory budget, or 0 for the machine's default (8)
 * </pre>
 */
public final class StoredOptions {
    private static final int GRAPH_BYTES = 28;
    private static final int BYTES = GRAPH_BYTES + Long.BYTES;

    private StoredOptions() {}

    public static byte[] encode(BuildOptions options) {
        byte[] bytes = new byte[BYTES];
        Bytes.wrap(bytes)
                .put(flag(options.layout() == Layout.SMALL))
                .put(flag(options.hubs()))
                .put(flag(options.relaxedRule()))
                .put(flag(options.exactScoring()))
                .putInt(options.degree())
                .putInt(options.knn())
                .putInt(options.buildBeam())
                .putInt(options.candidates())
                .putLong(options.seed())
                .putLong(options.memory() == BuildOptions.of(options.metric()).memory() ? 0 : options.memory());
        return bytes;
    }

    public static BuildOptions decode(byte[] stored, Metric metric) {
        ByteBuffer in = Bytes.wrap(stored);
        BuildOptions options = BuildOptions.of(metric)
                .withLayout(in.get() != 0 ? Layout.SMALL : Layout.FAST)
                .withHubs(in.get() != 0)
                .withRelaxedRule(in.get() != 0)
                .withExactScoring(in.get() != 0)
                .withDegree(in.getInt())
                .withKnn(in.getInt())
                .withBuildBeam(in.getInt())
                .withCandidates(in.getInt())
                .withSeed(in.getLong());
        long memory = in.getLong();
        // The index may have moved to a smaller machine.
        return memory == 0 || memory > Machine.memory() ? options : options.withMemory(memory);
    }

    /** The options that decide what graph the same rows make. */
    public static byte[] ofGraph(BuildOptions options) {
        return Arrays.copyOf(encode(options), GRAPH_BYTES);
    }

    private static byte flag(boolean set) {
        return (byte) (set ? 1 : 0);
    }
}
