package io.github.nsg4j.live;

import io.github.nsg4j.store.Folder;
import java.io.Closeable;
import java.io.IOException;
import java.io.SyncFailedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The writer's side of the committed state. Commits and merges build their files apart, and take turns here only to
 * publish. A failed sync or rename ends the ledger, because what the disk then holds is unknown.
 */
final class Ledger implements Closeable {
    private static final Comparator<Part> LARGEST_FIRST = Comparator.comparingInt((Part part) -> -part.segment.rows());

    private final Folder folder;
    private final AtomicLong nextFile;
    private final ReentrantLock turn = new ReentrantLock(true);
    private volatile Commit current;
    private volatile @Nullable IOException end;

    /** Makes the next state from the present one, which no one changes meanwhile. */
    @FunctionalInterface
    interface Change {
        State apply(Commit present) throws IOException;
    }

    record State(Manifest.Header header, List<Part> parts) {}

    /** Takes over the folder and the commit. Generation 0 stands for a new index that is not on the disk yet. */
    Ledger(Folder folder, Commit first) throws IOException {
        this.folder = folder;
        this.nextFile = new AtomicLong(Math.max(first.manifest.nextFile, folder.unusedNumber()));
        this.current = first;
    }

    Path folder() {
        return folder.path();
    }

    Manifest manifest() {
        return current.manifest;
    }

    /** The present commit, which the caller must release. */
    Commit retain() {
        Commit seen = current;
        while (!seen.tryRetain()) {
            if (seen == current) {
                throw Current.closed();
            }
            seen = current;
        }
        return seen;
    }

    Draft draft() {
        return new Draft(folder, nextFile);
    }

    /** Makes a change durable, then deletes the files it left unused. */
    void publish(Draft draft, Change change) throws IOException {
        Commit old;
        Set<String> unused;
        turn.lock();
        try {
            requireUsable();
            old = current;
            State next = change.apply(old);
            List<Part> parts = new ArrayList<>(next.parts);
            parts.sort(LARGEST_FIRST);
            List<Manifest.Entry> entries =
                    parts.stream().map(part -> part.entry).toList();
            Manifest manifest = new Manifest(old.manifest.generation + 1, nextFile.get(), next.header, entries);
            manifest.prepare(folder);
            unused = old.manifest.fileNames();
            unused.addAll(draft.handOver());
            unused.removeAll(manifest.fileNames());
            swapManifest();
            current = new Commit(folder.path(), manifest, parts);
        } catch (IOException e) {
            failed(e);
            throw e;
        } finally {
            turn.unlock();
        }
        old.release();
        unused.forEach(folder::discard);
    }

    /** Deletes whatever the present commit does not list. No draft may be open. */
    void removeOrphans() throws IOException {
        folder.removeOrphans(current.manifest.fileNames());
    }

    /** Hears of each failure to write, and ends the ledger if it was a sync. */
    void failed(IOException failure) {
        if (failure instanceof SyncFailedException) {
            end = failure;
        }
    }

    boolean hasEnded() {
        return end != null;
    }

    void requireUsable() throws IOException {
        IOException cause = end;
        if (cause != null) {
            throw new IOException(
                    "the writer of " + folder() + " has ended and must be opened again: " + cause.getMessage(), cause);
        }
    }

    @Override
    public void close() throws IOException {
        current.release();
        folder.close();
    }

    private void swapManifest() throws IOException {
        try {
            folder.publish();
        } catch (IOException e) {
            end = e;
            throw e;
        }
    }
}
