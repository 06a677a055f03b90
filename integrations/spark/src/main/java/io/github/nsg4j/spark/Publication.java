package io.github.nsg4j.spark;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;

/**
 * The driver's side of publishing a build. Tasks write only under {@link #staging}, each attempt in a folder of its
 * own. The driver alone moves folders into place, one for each task whose result Spark accepted, and the manifest
 * last. So nothing that a failed, retried or speculative attempt writes is ever read, however late it comes.
 */
final class Publication implements AutoCloseable {
    private static final String ATTEMPTS = "_attempts";
    private static final String CLAIM = "_building";
    /** On object stores a rename is a copy. */
    private static final int PARALLEL_RENAMES = 16;

    final String build = UUID.randomUUID().toString();
    final String staging = ATTEMPTS + "/" + build;
    private final ShardStore store;
    private final FileSystem files;
    private final String claim = CLAIM + "-" + build;
    /** What this build has put in place and not yet committed, newest first. */
    private final Deque<String> moved = new ConcurrentLinkedDeque<>();

    private Publication(ShardStore store) throws IOException {
        this.store = store;
        this.files = store.files();
    }

    /**
     * Claims a new or empty folder. Few file systems create a file atomically, so each build writes a claim under a name
     * of its own and then looks for others. Of two that race, at least one sees the other and withdraws.
     */
    static Publication begin(ShardStore store) throws IOException {
        Publication publication = new Publication(store);
        // A late attempt of a failed build may have left files, which do no harm.
        publication.requireOnly(Set.of(ATTEMPTS));
        try {
            store.write(publication.claim, out -> {});
            publication.requireOnly(Set.of(ATTEMPTS, publication.claim));
        } catch (IOException e) {
            publication.files.delete(store.path(publication.claim), false);
            throw e;
        }
        return publication;
    }

    /** Moves staged folders (the values) to their final names (the keys), then makes the build visible. */
    void commit(Map<String, String> folders, ShardManifest manifest) throws IOException {

        moveAll(folders);
        String draft = staging + "/" + ShardManifest.FILE;
        store.write(draft, manifest::write);

        move(draft, ShardManifest.FILE);
        moved.clear();
    }

    /** Removes the attempts and the claim; without a commit, all else that this build wrote too. */
    @Override
    public void close() throws IOException {
        for (String name : moved) {
            files.delete(store.path(name), true);
        }
        files.delete(store.path(ATTEMPTS), true);
        files.delete(store.path(claim), false);
    }

    private void requireOnly(Set<String> allowed) throws IOException {
        if (!files.exists(store.path())) {
            return;
        }
        for (FileStatus entry : files.listStatus(store.path())) {
            String name = entry.getPath().getName();
            if (!allowed.contains(name)) {
                String cause = name.startsWith(CLAIM)
                        ? "another build is writing here; if it has died, delete the folder"
                        : "shards need a new or empty folder, and " + name + " is here";
                throw new FileAlreadyExistsException(store.path().toString(), null, cause);
            }
        }
    }

    private void moveAll(Map<String, String> folders) throws IOException {
        List<Callable<String>> moves = new ArrayList<>();
        folders.forEach((to, from) -> moves.add(() -> {
            move(from, to);
            return to;
        }));
        try (ExecutorService pool = Executors.newFixedThreadPool(PARALLEL_RENAMES)) {
            for (Future<String> move : pool.invokeAll(moves)) {
                move.get();
            }
        } catch (ExecutionException e) {
            throw new IOException("could not publish the shards in " + store.path() + ": " + e.getCause(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while publishing the shards in " + store.path());
        }
    }

    private void move(String from, String to) throws IOException {
        // Hadoop would move a folder into one that exists, rather than fail.
        boolean free = !files.exists(store.path(to));
        if (free) {
            // Before the rename, which on an object store can fail half done.
            moved.addFirst(to);
        }
        if (!free || !files.rename(store.path(from), store.path(to))) {
            throw new IOException("could not rename " + store.path(from) + " to " + store.path(to));
        }
    }
}
