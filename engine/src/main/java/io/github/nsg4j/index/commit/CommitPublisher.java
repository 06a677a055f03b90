package io.github.nsg4j.index.commit;

import io.github.nsg4j.index.segment.RefCounted;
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
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The writer's side of the committed state. Commits and merges build their files apart, and take turns here only to
 * publish. A failed sync or rename ends the publisher, because what the disk then holds is unknown.
 */
public final class CommitPublisher implements Closeable {
    private static final Comparator<SegmentView> LARGEST_FIRST =
            Comparator.comparingInt((SegmentView part) -> -part.segment.rows());

    private final Folder folder;
    private final AtomicLong nextFile;
    private final ReentrantLock turn = new ReentrantLock(true);
    private volatile Commit current;
    private volatile @Nullable IOException end;

    /** Makes the next state from the present one, which no one changes meanwhile. */
    @FunctionalInterface
    public interface Change {
        State apply(Commit present) throws IOException;
    }

    public record State(Manifest.Header header, List<SegmentView> parts) {}

    /** Takes over the folder and the commit. Generation 0 stands for a new index that is not on the disk yet. */
    public CommitPublisher(Folder folder, Commit first) throws IOException {
        this.folder = folder;
        this.nextFile = new AtomicLong(Math.max(first.manifest.nextFile, folder.unusedNumber()));
        this.current = first;
    }

    public Path folder() {
        return folder.path();
    }

    public Manifest manifest() {
        return current.manifest;
    }

    /** The present commit, which the caller must release. */
    public Commit retain() {
        Commit seen = current;
        while (!seen.tryRetain()) {
            if (seen == current) {
                throw RefCounted.closed();
            }
            seen = current;
        }
        return seen;
    }

    /** Asks the present commit a question, keeping it open meanwhile. */
    public <T extends @Nullable Object> T read(Function<Commit, T> question) {
        Commit commit = retain();
        try {
            return question.apply(commit);
        } finally {
            commit.release();
        }
    }

    public PendingFiles newFiles() {
        return new PendingFiles(folder, nextFile);
    }

    /** Makes a change durable, then deletes the files it left unused. Gives its generation. */
    public long publish(PendingFiles pending, Change change) throws IOException {
        Commit old;
        Set<String> unused;
        turn.lock();
        try {
            requireUsable();
            old = current;
            State next = change.apply(old);
            List<SegmentView> parts = new ArrayList<>(next.parts);
            parts.sort(LARGEST_FIRST);
            List<Manifest.Entry> entries =
                    parts.stream().map(part -> part.entry).toList();
            Manifest manifest = new Manifest(old.manifest.generation + 1, nextFile.get(), next.header, entries);
            manifest.prepare(folder);
            unused = old.manifest.fileNames();
            unused.addAll(pending.handOver());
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
        return old.manifest.generation + 1;
    }

    /** Deletes whatever the present commit does not list. No files may be pending. */
    public void removeOrphans() throws IOException {
        folder.removeOrphans(current.manifest.fileNames());
    }

    /** Hears of each failure to write, and ends the publisher if it was a sync. */
    public void failed(IOException failure) {
        if (failure instanceof SyncFailedException) {
            end = failure;
        }
    }

    public boolean hasEnded() {
        return end != null;
    }

    public void requireUsable() throws IOException {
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
