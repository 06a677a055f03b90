package io.github.nsg4j.index.segment;

import io.github.nsg4j.BuildOptions;
import io.github.nsg4j.Layout;
import io.github.nsg4j.Metric;
import io.github.nsg4j.Storage;
import io.github.nsg4j.store.Bytes;
import io.github.nsg4j.store.Machine;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * The build options that an index remembers.
 *
 * <pre>
 * layout (1) | hubs (1) | relaxed rule (1) | exact scoring (1) | degree (4) | K (4) | L (4) | C (4) | seed (8)
 * memory budget, or 0 for the machine's default (8) | storage, which format 1 lacks (1)
 * </pre>
 */
public final class StoredOptions {
    private static final int GRAPH_BYTES = 28;
    private static final int BYTES = GRAPH_BYTES + Long.BYTES + 1;
    private static final List<Layout> LAYOUTS = List.of(Layout.FAST, Layout.SMALL, Layout.AUTO);
    private static final List<Storage> STORAGES = List.of(Storage.FLOAT32, Storage.FLOAT16, Storage.INT8, Storage.BITS);

    private StoredOptions() {}

    public static byte[] encode(BuildOptions options) {
        byte[] bytes = new byte[BYTES];
        Bytes.wrap(bytes)
                .put((byte) LAYOUTS.indexOf(options.layout()))
                .put(flag(options.hubs()))
                .put(flag(options.relaxedRule()))
                .put(flag(options.exactScoring()))
                .putInt(options.degree())
                .putInt(options.knn())
                .putInt(options.buildBeam())
                .putInt(options.candidates())
                .putLong(options.seed())
                .putLong(options.memory() == BuildOptions.of(options.metric()).memory() ? 0 : options.memory())
                .put((byte) STORAGES.indexOf(options.storage()));
        return bytes;
    }

    public static BuildOptions decode(byte[] stored, Metric metric) {
        ByteBuffer in = Bytes.wrap(stored);
        BuildOptions options = BuildOptions.of(metric)
                .withLayout(LAYOUTS.get(in.get()))
                .withHubs(in.get() != 0)
                .withRelaxedRule(in.get() != 0)
                .withExactScoring(in.get() != 0)
                .withDegree(in.getInt())
                .withKnn(in.getInt())
                .withBuildBeam(in.getInt())
                .withCandidates(in.getInt())
                .withSeed(in.getLong());
        long memory = in.getLong();
        options = in.hasRemaining() ? options.withStorage(STORAGES.get(in.get())) : options;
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
