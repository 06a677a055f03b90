package io.github.nsg4j.spark;

import io.github.nsg4j.CorruptIndexException;
import io.github.nsg4j.NsgIndex;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** Folders of a store, open as one index: mapped in place if the store is local, or else from verified copies. */
record FetchedIndex(NsgIndex index, @Nullable LocalFolder copies) implements AutoCloseable {
    static FetchedIndex open(ShardStore store, List<String> names) throws IOException {
        if (store.isLocal()) {
            return new FetchedIndex(
                    NsgIndex.open(names.stream().map(store::localPath).toList()), null);
        }
        LocalFolder copies = LocalFolder.create();
        try {
            List<Path> folders = new ArrayList<>();
            for (String name : names) {
                folders.add(fetch(store, name, copies.path().resolve(name)));
            }
            return new FetchedIndex(NsgIndex.open(folders), copies);
        } catch (IOException | RuntimeException e) {
            copies.close();
            throw e;
        }
    }

    /** The index, until this task ends. */
    NsgIndex closeAfter(TaskContext task) {
        task.addTaskCompletionListener((TaskCompletionListener) _ -> close());
        return index;
    }

    @Override
    public void close() {
        index.close();
        if (copies != null) {
            copies.close();
        }
    }

    private static Path fetch(ShardStore store, String name, Path folder) throws IOException {
        store.download(name, folder);
        try (NsgIndex copy = NsgIndex.open(folder)) {
            copy.verify();
        } catch (IOException | CorruptIndexException e) {
            throw new IOException("the copy of " + store.path(name) + " is unusable: " + e.getMessage(), e);
        }
        return folder;
    }
}
