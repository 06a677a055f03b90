package io.github.nsg4j.spark;

import io.github.nsg4j.NsgIndex;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** Keeps the shards of one {@link NsgShards} open in each executor's JVM, across tasks and joins. */
record ExecutorCache(UUID owner, ShardStore store, ShardManifest manifest) implements Serializable {
    private static final Map<UUID, Map<List<String>, Entry>> OPEN = new ConcurrentHashMap<>();

    /** These folders as one index, until the calling task ends. Only an executor's first call fetches them. */
    NsgIndex open(List<String> names) throws IOException {
        Entry entry =
                OPEN.computeIfAbsent(owner, _ -> new ConcurrentHashMap<>()).computeIfAbsent(names, _ -> new Entry());
        return new FetchedIndex(entry.snapshot(this, names), null).closeAfter(TaskContext.get());
    }

    /** Lets go of what this JVM holds. Running tasks keep their snapshots. */
    void release() {
        Map<List<String>, Entry> entries = OPEN.remove(owner);
        if (entries != null) {
            entries.values().forEach(Entry::close);
        }
    }

    private FetchedIndex fetch(List<String> names) throws IOException {
        FetchedIndex fetched = FetchedIndex.open(store, names);
        try {
            // Otherwise executors could answer one query from two builds.
            if (!store.manifest().build().equals(manifest.build())) {
                throw new IOException(store.path() + " was rebuilt after it was opened; open it again");
            }
            return fetched;
        } catch (IOException | RuntimeException e) {
            fetched.close();
            throw e;
        }
    }

    private static final class Entry {
        private @Nullable FetchedIndex fetched;

        synchronized NsgIndex snapshot(ExecutorCache cache, List<String> names) throws IOException {
            if (fetched == null) {
                fetched = cache.fetch(names);
            }
            return fetched.index().snapshot();
        }

        synchronized void close() {
            if (fetched != null) {
                fetched.close();
                fetched = null;
            }
        }
    }
}
